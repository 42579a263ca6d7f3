// Deletes edges of descent: [child, parent, …].
UNWIND $rows AS row
MATCH (:Spolia {id: row[0]})-[edge:DERIVED_FROM]->(parent) WHERE parent.id = row[1]
DELETE edge
