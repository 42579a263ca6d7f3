// Makes artworks views of others, as their source says.
UNWIND $rows AS row
MATCH (view:Spolia:Artwork {id: row.artwork})
MATCH (work:Spolia:Artwork {id: row.id})
CREATE (view)-[:VIEW_OF {kind: row.kind, origin: 'catalogue'}]->(work)
