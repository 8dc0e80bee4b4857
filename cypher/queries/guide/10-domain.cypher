// A word's finest domain, its fellow members, and the more general domains above
MATCH (:Lemma {corpus: $corpus, lemma: $word})-[:IN_DOMAIN]->(domain:Domain {method: 'profile', level: 0})
MATCH members = (:Lemma)-[:IN_DOMAIN]->(domain)
MATCH above = (domain)-[:PART_OF*]->(:Domain)
RETURN members, above
