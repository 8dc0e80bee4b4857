"""A real Neo4j Community server on this machine, without Docker or a system Java."""
