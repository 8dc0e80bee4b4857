// MCL clusters that RMCL merges, at threshold 0.5
MATCH (cluster:Domain {corpus: $corpus, method: 'mcl', window: $window, threshold: 0.5})-[:PART_OF]->(merged:Domain)
WITH merged, collect(cluster.label) AS clusters
WHERE size(clusters) > 1
RETURN merged.label AS domain, merged.size AS words, clusters
ORDER BY words DESC LIMIT 20
