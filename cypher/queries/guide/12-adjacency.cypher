// RMCL's virtual adjacency between the largest MCL clusters, at threshold 0.5
MATCH link = (a:Domain {corpus: $corpus, method: 'mcl', window: $window, threshold: 0.5})-[:ADJACENT_TO]->(b:Domain)
RETURN link
ORDER BY a.number + b.number LIMIT 40
