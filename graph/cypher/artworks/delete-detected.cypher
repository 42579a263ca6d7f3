// Deletes the figures and objects that a detector found in these artworks.
UNWIND $ids AS id
MATCH (:Spolia:Artwork {id: id})-[:DEPICTS]->(found:Spolia)
WHERE found:Figure OR found.origin = 'detector'
DETACH DELETE found
