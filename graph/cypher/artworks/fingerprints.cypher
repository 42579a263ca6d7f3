// What was last written for these artworks. One row, since the driver takes long over each.
UNWIND $ids AS id
MATCH (a:Spolia:Artwork {id: id})
RETURN collect([id, a.fingerprint, coalesce(a.other_fields, [])]) AS known
