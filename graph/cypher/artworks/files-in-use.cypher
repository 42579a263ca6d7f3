// Which of these pictures artworks have, and with which analyses.
UNWIND $hashes AS sha256
MATCH (a:Spolia:Artwork {sha256: sha256})
RETURN DISTINCT sha256, a.analysis AS key
