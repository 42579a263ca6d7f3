// Which workshops borrow from which. Links that nothing puts in order are counted apart.
MATCH (a:Spolia:Artwork)-[link:VERIFIED_COPY|COMPOSITION_TRANSFER]->(b:Artwork)
MATCH (a)-[:ATTRIBUTED_TO {origin: 'catalogue'}]->(borrower:Workshop),
      (b)-[:ATTRIBUTED_TO {origin: 'catalogue'}]->(source:Workshop)
WHERE borrower <> source
  AND NOT EXISTS { (a)-[:VIEW_OF]->() } AND NOT EXISTS { (b)-[:VIEW_OF]->() }
WITH *, link.dated OR link.ordered_by IS NOT NULL AS ordered
RETURN borrower.name AS borrower, source.name AS source, count(link) AS links,
       count(CASE WHEN ordered AND link:VERIFIED_COPY THEN 1 END) AS copies,
       count(CASE WHEN ordered AND link:COMPOSITION_TRANSFER THEN 1 END) AS transfers,
       count(CASE WHEN NOT ordered THEN 1 END) AS order_unknown
ORDER BY links DESC, borrower, source
