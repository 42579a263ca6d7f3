// Puts artworks in their collections.
UNWIND $rows AS row
MATCH (a:Spolia:Artwork {id: row.artwork})
MERGE (collection:Spolia {id: row.id})
ON CREATE SET collection:Collection, collection.name = row.name
CREATE (a)-[:HELD_BY]->(collection)
