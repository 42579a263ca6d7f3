// Every object.
MATCH (a:Spolia:Artwork)-[:DEPICTS]->(object:Object)
WHERE $collection IS NULL OR EXISTS { (a)-[:HELD_BY]->({name: $collection}) }
RETURN object {
  .id, .category, .score, .origin, .box, .angle, artwork: a.id,
  bearer: head([(object)<-[:BEARS]-(figure) | figure.id]),
  subtype: head([(object)-[:OF_SUBTYPE]->(subtype) | subtype.name])
} AS row
ORDER BY object.id
