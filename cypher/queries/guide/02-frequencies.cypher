// The commonest content words
MATCH (word:Lemma {corpus: $corpus, content: true})
RETURN word.lemma AS lemma, word.frequency AS frequency, word.gloss AS gloss
ORDER BY frequency DESC LIMIT 20
