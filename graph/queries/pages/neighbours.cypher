// Artworks for the graph, each with those that it is linked to: the ones asked for, or else those of the largest themes.
// $ids (list) = []: the artworks to start from
// $min_confidence (float) = 0: skip weaker links, unless they are confirmed
// $collection (collection) = null: only artworks of this collection
// $year_from (int) = null: only artworks perhaps made in or after this year
// $year_to (int) = null: only artworks perhaps made in or before this year
// $limit (int) = 100: how many artworks to start from
CALL {
  UNWIND $ids AS id
  MATCH (a:Spolia:Artwork {id: id})
  RETURN a
  UNION
  MATCH (a:Spolia:Artwork)
  WHERE $ids = [] AND COUNT { (a)-[:VERIFIED_COPY|COMPOSITION_TRANSFER]-() } > 0
    AND ($year_from IS NULL OR coalesce(a.year_to, a.year_from) >= $year_from)
    AND ($year_to IS NULL OR coalesce(a.year_from, a.year_to) <= $year_to)
    AND ($collection IS NULL OR EXISTS { (a)-[:HELD_BY]->(:Collection {name: $collection}) })
  OPTIONAL MATCH (a)-[:IN_THEME]->(theme)
  WITH a, coalesce(theme.size, 0) AS size, theme.id AS theme
  ORDER BY size DESC, theme, a.id
  RETURN a
}
CALL {
  WITH a
  MATCH (a)-[link:VERIFIED_COPY|COMPOSITION_TRANSFER]-(b)
  WHERE (link.confidence >= $min_confidence OR link.review IS NOT NULL)
    AND ($year_from IS NULL OR coalesce(b.year_to, b.year_from) >= $year_from)
    AND ($year_to IS NULL OR coalesce(b.year_from, b.year_to) <= $year_to)
    AND ($collection IS NULL OR EXISTS { (b)-[:HELD_BY]->(:Collection {name: $collection}) })
  WITH b ORDER BY link.confidence DESC, b.id
  RETURN collect(b.id) AS neighbours
}
WITH a, neighbours
WHERE neighbours <> [] OR $ids <> []
RETURN a.id AS id, neighbours
LIMIT $limit
