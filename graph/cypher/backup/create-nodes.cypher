// Make the nodes of a backup, and say what the server calls each.
UNWIND $rows AS row
CREATE (n:Spolia:$(row.labels))
SET n = row.properties
RETURN row.number AS number, elementId(n) AS element
