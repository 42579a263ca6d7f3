// The least certain links that have no verdict yet.
// $top (int) = 20: how many to list
MATCH (a:Spolia:Artwork)-[link:VERIFIED_COPY|COMPOSITION_TRANSFER]->(b:Artwork)
WHERE link.review IS NULL
RETURN a.id AS start, b.id AS end, type(link) AS kind, link.confidence AS confidence,
       link.flipped AS flipped
ORDER BY confidence, start, end
LIMIT $top
