// Every artwork's record, with its source's own fields as pairs of name and value.
MATCH (a:Spolia:Artwork)
WHERE $collection IS NULL OR EXISTS { (a)-[:HELD_BY]->({name: $collection}) }
OPTIONAL MATCH (a)-[page:PAGE_OF]->(book)
RETURN a {
  .id, .title, .maker, .date_text, .year_from, .year_to, .medium, .technique, .file, .image_url,
  .source_url, .rights, .width, .height, .sha256, manuscript: book.name, folio: page.folio,
  collection: head([(a)-[:HELD_BY]->(c) | c.name]),
  workshop: head([(a)-[:ATTRIBUTED_TO {origin: 'catalogue'}]->(w) | w.name]),
  made_in: head([(a)-[:MADE_IN]->(p) | p.name]),
  kept_in: head([(a)-[:KEPT_IN]->(p) | p.name]),
  themes: reduce(ids = null, id IN [(a)-[:IN_THEME]->(t) | t.id] | coalesce(ids + '|', '') + id),
  source_fields: [name IN coalesce(a.other_fields, []) | [name, a[name]]]
} AS row
ORDER BY a.id
