// The links between works of different collections, surest first.
// $collection (collection) = null: only those that touch this collection
// $min_confidence (float) = 0: skip weaker links
MATCH (a:Spolia:Artwork)-[link:VERIFIED_COPY|COMPOSITION_TRANSFER]->(b:Artwork)
WHERE link.confidence >= $min_confidence
MATCH (a)-[:HELD_BY]->(home), (b)-[:HELD_BY]->(other)
WHERE home <> other AND ($collection IS NULL OR $collection IN [home.name, other.name])
RETURN a.id AS start, b.id AS end, home.name AS start_collection, other.name AS end_collection,
       type(link) AS kind, link.confidence AS confidence, link.flipped AS flipped,
       link.dated AS dated
ORDER BY confidence DESC, start, end
