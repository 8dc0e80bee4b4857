// A word's closest neighbours, by the Dice coefficient
MATCH (word:Lemma {corpus: $corpus, lemma: $word})-[edge:CO_OCCURS {window: $window}]-(other:Lemma)
WITH word, edge, other, 'strength_w' + $window AS strength
ORDER BY 2.0 * edge.count / (word[strength] + other[strength]) DESC LIMIT 20
RETURN word, edge, other
