// A word's clustering coefficient, computed from the edges, beside the stored one
MATCH (word:Lemma {corpus: $corpus, lemma: $word})-[:CO_OCCURS {window: $window}]-(other:Lemma)
WITH word, collect(other) AS others
UNWIND others AS a
WITH word, size(others) AS k,
     sum(COUNT { (a)-[:CO_OCCURS {window: $window}]->(b) WHERE b IN others }) AS links
WHERE k > 1
RETURN k AS degree, links, 2.0 * links / (k * (k - 1)) AS computed, word['clustering_w' + $window] AS stored
