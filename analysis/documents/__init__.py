"""Content analysis: documents and passages as vectors, their clusters and their map."""
