// Deletes the themes whose artworks have all been removed.
MATCH (theme:Spolia:Theme)
WHERE NOT EXISTS { (theme)<-[:IN_THEME]-() }
DETACH DELETE theme
