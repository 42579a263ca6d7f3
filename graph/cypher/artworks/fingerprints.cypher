// What was last written for each of these artworks.
UNWIND $ids AS id
MATCH (a:Spolia:Artwork {id: id})
RETURN id, a.fingerprint AS fingerprint, coalesce(a.other_fields, []) AS other_fields
