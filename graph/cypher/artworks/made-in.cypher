// Says where artworks were made.
UNWIND $rows AS row
MATCH (a:Spolia:Artwork {id: row.artwork})
MERGE (place:Spolia {id: row.id})
ON CREATE SET place:Place, place += row.place
CREATE (a)-[:MADE_IN]->(place)
