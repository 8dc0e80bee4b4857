// Example values for the parameters of the guide's queries.
WITH null AS myCorpus, null AS myWord
MATCH (c:Corpus:_Lemmagraph) WHERE c.name = coalesce(myCorpus, c.name)
MATCH (w:Lemma {corpus: c.name}) WHERE w.lemma = coalesce(myWord, w.lemma)
WITH c, w ORDER BY c.name, coalesce(w.ambiguity, 0) DESC, w.rank LIMIT 1
OPTIONAL MATCH (w)-[edge:CO_OCCURS {window: c.windows[0]}]-(o)
WITH c, w, o ORDER BY toFloat(edge.count) / (w.frequency + o.frequency) DESC, o.rank LIMIT 1
RETURN c.name AS corpus, w.lemma AS word, o.lemma AS other, c.windows[0] AS window,
       w.lemma AS lemma, w.rank AS rank, 'strength_w' + c.windows[0] AS strength
