// A word's senses, each with its first passages
MATCH (:Lemma {corpus: $corpus, lemma: $word})-[:HAS_SENSE]->(sense:Sense)
MATCH (passage:Passage {corpus: $corpus}) WHERE passage.position IN sense.passages[..5]
RETURN sense.sense AS sense, sense.share AS share, sense.words AS cues, collect(passage.ref) AS refs
ORDER BY sense
