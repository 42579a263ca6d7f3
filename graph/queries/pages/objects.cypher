// Some objects in the order given, each with the artwork that it is in.
// $ids (list): the objects
UNWIND $ids AS id
MATCH (a:Artwork)-[:DEPICTS]->(object:Spolia:Object {id: id})
RETURN object.id AS id, object.category AS category, object.box AS box, object.angle AS angle,
       a.id AS artwork, a.title AS title, a.sha256 AS sha256, a.width AS width, a.height AS height
