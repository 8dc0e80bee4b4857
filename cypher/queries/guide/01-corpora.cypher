// The stored corpora
MATCH (corpus:Corpus)
RETURN corpus.name AS name, corpus.tokens AS tokens, corpus.lemmas AS lemmas, corpus.windows AS windows
