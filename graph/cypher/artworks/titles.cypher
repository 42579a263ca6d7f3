// The titles of those of these artworks that the library has.
UNWIND $ids AS id
MATCH (a:Spolia:Artwork {id: id})
RETURN id, a.title AS title
