// Says where artworks are kept.
UNWIND $rows AS row
MATCH (a:Spolia:Artwork {id: row.artwork})
MERGE (place:Spolia {id: row.id})
ON CREATE SET place:Place, place += row.place
CREATE (a)-[:KEPT_IN]->(place)
