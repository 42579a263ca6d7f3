// The workshops that objects suggest for artworks, the surest first.
// $label (text) = "workshop": what was attributed
MATCH (a:Spolia:Artwork)-[tie:ATTRIBUTED_TO {origin: 'classifier', label: $label}]->(workshop)
RETURN a.id AS id, a.title AS title, workshop.name AS workshop, tie.probability AS probability,
       tie.category AS category, tie.objects AS objects
ORDER BY probability DESC, id
