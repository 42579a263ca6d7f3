// The picture that each of these artworks has now.
UNWIND $ids AS id
MATCH (a:Spolia:Artwork {id: id})
WHERE a.sha256 IS NOT NULL
RETURN id, a.sha256 AS sha256, a.analysis AS key, a.picture_address AS address,
       a.imported_poses IS NOT NULL AS imported_poses
