// The most ambiguous words, with their contrasting neighbours
MATCH (word:Lemma {corpus: $corpus})
WHERE word.ambiguity IS NOT NULL
RETURN word.lemma AS lemma, word.ambiguity AS ambiguity, word.contrast_a AS these, word.contrast_b AS those
ORDER BY ambiguity DESC LIMIT 20
