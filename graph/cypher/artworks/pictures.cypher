// The pictures that these artworks have now. One row, since the driver takes long over each.
UNWIND $ids AS id
MATCH (a:Spolia:Artwork {id: id})
WHERE a.sha256 IS NOT NULL
RETURN collect([id, a.sha256, a.analysis, a.picture_address, a.imported_poses IS NOT NULL]) AS held
