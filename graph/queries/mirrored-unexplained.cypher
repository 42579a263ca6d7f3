// Mirrored pairs for which no print and no reversed photograph accounts.
MATCH (a:Spolia:Artwork)-[link:VERIFIED_COPY|COMPOSITION_TRANSFER {flipped: true}]->(b:Artwork)
WHERE NOT coalesce(link.same_object, false)
  AND NOT 'print' IN [coalesce(a.technique, ''), coalesce(b.technique, '')]
  AND NOT EXISTS { (a)-[:VIEW_OF]->() } AND NOT EXISTS { (b)-[:VIEW_OF]->() }
  AND none(work IN [a, b] WHERE EXISTS {
    (work)-[:DERIVED_FROM*0..8]->(:Artwork {technique: 'print'})-[:DERIVED_FROM {flipped: true}]->()
  })
RETURN a.id AS a, b.id AS b, a.title AS title_a, b.title AS title_b, type(link) AS kind,
       link.confidence AS confidence
ORDER BY confidence DESC, a, b
