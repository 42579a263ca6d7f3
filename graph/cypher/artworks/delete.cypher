// Deletes artworks with their figures and objects, and returns the files that they had.
UNWIND $ids AS id
MATCH (a:Spolia:Artwork {id: id})
WITH a, a.sha256 AS sha256, a.analysis AS key, [(a)-[:DEPICTS]->(found:Spolia) | found] AS depicted
FOREACH (found IN depicted | DETACH DELETE found)
DETACH DELETE a
RETURN sha256, key
