// Gives artworks their pictures, and returns those whose analysis is another than before.
UNWIND $rows AS row
MATCH (a:Spolia:Artwork {id: row.id})
WITH a, row, coalesce(a.analysis, '') <> row.properties.analysis AS stale
SET a += row.properties, a.image_url = coalesce(row.image_url, a.image_url)
WITH a, stale
WHERE stale
RETURN a.id AS id
