// The crowns, swords and other objects in an artwork.
// $id (artwork): the artwork
MATCH (:Spolia:Artwork {id: $id})-[:DEPICTS]->(object:Object)
RETURN object.id AS id, object.category AS category, object.box AS box, object.score AS score
ORDER BY id
