// The kinds of edge in the library, each with the ends and properties that a sample of them has.
CALL {
  MATCH (:Spolia)-[r:VERIFIED_COPY]->() RETURN r LIMIT 20 UNION ALL
  MATCH (:Spolia)-[r:COMPOSITION_TRANSFER]->() RETURN r LIMIT 20 UNION ALL
  MATCH (:Spolia)-[r:DERIVED_FROM]->() RETURN r LIMIT 20 UNION ALL
  MATCH (:Spolia)-[r:SAME_POSE]->() RETURN r LIMIT 20 UNION ALL
  MATCH (:Spolia)-[r:IN_THEME]->() RETURN r LIMIT 20 UNION ALL
  MATCH (:Spolia)-[r:DEPICTS]->() RETURN r LIMIT 20 UNION ALL
  MATCH (:Spolia)-[r:BEARS]->() RETURN r LIMIT 20 UNION ALL
  MATCH (:Spolia)-[r:HELD_BY]->() RETURN r LIMIT 20 UNION ALL
  MATCH (:Spolia)-[r:LOCATED_IN]->() RETURN r LIMIT 20 UNION ALL
  MATCH (:Spolia)-[r:MADE_BY]->() RETURN r LIMIT 20 UNION ALL
  MATCH (:Spolia)-[r:MADE_IN]->() RETURN r LIMIT 20 UNION ALL
  MATCH (:Spolia)-[r:PAGE_OF]->() RETURN r LIMIT 20 UNION ALL
  MATCH (:Spolia)-[r:VIEW_OF]->() RETURN r LIMIT 20 UNION ALL
  MATCH (:Spolia)-[r:ATTRIBUTED_TO]->() RETURN r LIMIT 20 UNION ALL
  MATCH (:Spolia)-[r:OF_SUBTYPE]->() RETURN r LIMIT 20 UNION ALL
  MATCH (:Spolia)-[r:PART_OF]->() RETURN r LIMIT 20
}
WITH r, [n IN [startNode(r), endNode(r)] | [label IN labels(n) WHERE label <> 'Spolia'][0]] AS ends
UNWIND [key IN keys(r) WHERE NOT key IN ['evidence', 'digest']] + [null] AS property
RETURN type(r) AS type, ends[0] + ' → ' + ends[1] AS ends, collect(DISTINCT property) AS properties
