// Every figure.
MATCH (a:Spolia:Artwork)-[:DEPICTS]->(figure:Figure)
WHERE $collection IS NULL OR EXISTS { (a)-[:HELD_BY]->({name: $collection}) }
RETURN figure {.id, .score, .box, .keypoints, artwork: a.id} AS row
ORDER BY a.id, figure.index
