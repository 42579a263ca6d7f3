// Gives artworks to the workshops that their catalogue names.
UNWIND $rows AS row
MATCH (a:Spolia:Artwork {id: row.artwork})
MERGE (workshop:Spolia {id: row.id})
SET workshop:Workshop, workshop.name = row.name
CREATE (a)-[:ATTRIBUTED_TO {origin: 'catalogue', probability: 1.0}]->(workshop)
