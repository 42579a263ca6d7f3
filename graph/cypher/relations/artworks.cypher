// The titles and pictures of some artworks.
UNWIND $ids AS id
MATCH (a:Spolia:Artwork {id: id})
RETURN a.id AS id, a.title AS title, a.file AS file, a.analysis AS analysis, a.sha256 AS sha256,
       a.width AS width, a.height AS height
