// Creates or updates artists.
UNWIND $rows AS row
MERGE (artist:Spolia {id: row.id})
SET artist:Artist, artist += row
