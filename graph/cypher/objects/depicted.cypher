// The objects of these artworks, as `objects/write` takes them.
UNWIND $ids AS artwork
MATCH (:Spolia:Artwork {id: artwork})-[:DEPICTS]->(object:Object)
RETURN artwork, object {.id, .category, .box, .angle, .score, .origin, .review} AS object,
       head([(figure)-[:BEARS]->(object) | figure.id]) AS bearer
