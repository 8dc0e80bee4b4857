// A word's rate in each document
MATCH (:Lemma {corpus: $corpus, lemma: $word})-[use:OCCURS_IN]->(:Passage)-[:IN_DOCUMENT]->(document:Document)
WITH document, sum(use.count) AS count
RETURN document.name AS document, count, round(1e4 * count / document.tokens, 1) AS per_10000
ORDER BY per_10000 DESC
