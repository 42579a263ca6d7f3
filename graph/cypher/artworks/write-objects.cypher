// Creates objects, each joined to the figure who bears it.
UNWIND $rows AS row
MATCH (a:Spolia:Artwork {id: row.artwork})
CREATE (a)-[:DEPICTS]->(object:Spolia:Object)
SET object = row.object
WITH object, row
MATCH (bearer:Spolia:Figure {id: row.bearer})
CREATE (bearer)-[:BEARS]->(object)
