// Creates figures.
UNWIND $rows AS row
MATCH (a:Spolia:Artwork {id: row.artwork})
CREATE (a)-[:DEPICTS]->(figure:Spolia:Figure)
SET figure = row.figure
