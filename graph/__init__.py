"""The knowledge base: records, schema, Cypher, the local Neo4j and the stores of files."""
