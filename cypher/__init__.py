"""All of Neo4j: the queries, the stored format, and the local server."""
