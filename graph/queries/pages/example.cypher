// The surest copies, with whether each is mirrored.
MATCH (later:Spolia:Artwork)-[link:VERIFIED_COPY]->(earlier)
RETURN later.id AS later, earlier.id AS earlier,
       link.flipped AS mirrored, link.confidence AS confidence
ORDER BY confidence DESC
LIMIT 25
