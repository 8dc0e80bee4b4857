// Noise words: a clustering coefficient under 0.1
MATCH (word:Lemma {corpus: $corpus})
WITH word, word['clustering_w' + $window] AS clustering
WHERE clustering < 0.1
RETURN word.lemma AS lemma, clustering, word['degree_w' + $window] AS degree
ORDER BY clustering
