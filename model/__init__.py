"""Corpus, network and result types, and the errors."""
