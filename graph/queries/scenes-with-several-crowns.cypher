// Artworks that show several crowns, and how many of those are worn.
// $least (int) = 2: the fewest crowns
MATCH (a:Spolia:Artwork)-[:DEPICTS]->(crown:Object {category: 'crown'})
WHERE NOT EXISTS { (a)-[:VIEW_OF]->() }
WITH a, count(*) AS crowns, count(CASE WHEN EXISTS { ()-[:BEARS]->(crown) } THEN 1 END) AS worn
WHERE crowns >= $least
RETURN a.id AS id, a.title AS title, crowns, worn
ORDER BY crowns DESC, id
