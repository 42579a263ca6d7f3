// Every relationship between two of those nodes.
MATCH (a:Spolia)-[r]->(b:Spolia) WHERE NOT a:Library AND NOT b:Library
RETURN elementId(a) AS start, elementId(b) AS end, type(r) AS type, properties(r) AS properties
