// The passages that two words share
MATCH (:Lemma {corpus: $corpus, lemma: $word})-[:OCCURS_IN]->(passage:Passage),
      (:Lemma {corpus: $corpus, lemma: $other})-[:OCCURS_IN]->(passage)
RETURN passage.ref AS ref, passage.text AS text
ORDER BY passage.position LIMIT 20
