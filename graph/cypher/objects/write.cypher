// Creates or updates objects, each joined to the figure who bears it.
UNWIND $rows AS row
MATCH (a:Spolia:Artwork {id: row.artwork})
MERGE (object:Spolia {id: row.object.id})
SET object:Object, object += row.object
MERGE (a)-[:DEPICTS]->(object)
FOREACH (old IN [()-[bears:BEARS]->(object) | bears] | DELETE old)
WITH object, row
MATCH (bearer:Spolia:Figure {id: row.bearer})
CREATE (bearer)-[:BEARS]->(object)
