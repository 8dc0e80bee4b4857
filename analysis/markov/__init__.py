"""Markov clustering (MCL) and its recurrent form (RMCL)."""
