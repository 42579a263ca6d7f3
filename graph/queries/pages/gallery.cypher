// The artworks that pass the library's filters, a page at a time.
// $text (text) = "": part of an id
// $words (list) = []: or else words that all begin a word of the title, maker, medium or file
// $collection (collection) = null: held by this collection
// $maker (text) = null: part of the name of a maker or workshop
// $year_from (int) = null: perhaps made in or after this year
// $year_to (int) = null: perhaps made in or before this year
// $technique (text) = null: painting, drawing, print, manuscript and so on
// $linked (bool) = false: only those with a link
// $text_pages (bool) = false: also pages with nothing but writing
// $order (text) = "links": links (most first), date, title or catalogue
// $skip (int) = 0: how many to pass over
// $limit (int) = 48: how many to return
CALL {
  MATCH (a:Spolia:Artwork)
  WHERE $text = '' OR toLower(a.id) CONTAINS toLower($text)
  RETURN a
  UNION
  WITH reduce(all = '', word IN $words | all + '+(' + word + ' ' + word + '*) ') AS search
  WHERE search <> ''
  CALL db.index.fulltext.queryNodes('spolia_text', search) YIELD node AS a
  WHERE a:Artwork
  RETURN a
}
WITH a, COUNT { (a)-[:VERIFIED_COPY|COMPOSITION_TRANSFER]-() } AS links
WHERE (links > 0 OR NOT $linked)
  AND ($text_pages OR NOT coalesce(a.text_only, false))
  AND ($technique IS NULL OR a.technique = $technique)
  AND ($year_from IS NULL OR coalesce(a.year_to, a.year_from) >= $year_from)
  AND ($year_to IS NULL OR coalesce(a.year_from, a.year_to) <= $year_to)
  AND CASE WHEN $collection IS NULL THEN true
           ELSE EXISTS { (a)-[:HELD_BY]->(:Collection {name: $collection}) } END
  AND CASE WHEN $maker IS NULL THEN true
           ELSE toLower(a.maker) CONTAINS toLower($maker) OR EXISTS {
             (a)-[:MADE_BY|ATTRIBUTED_TO]->(hand) WHERE toLower(hand.name) CONTAINS toLower($maker)
           } END
WITH a, CASE $order
          WHEN 'links' THEN CASE WHEN a.sha256 IS NULL THEN 1 ELSE -links END
          WHEN 'date' THEN coalesce(a.year_from, a.year_to)
          WHEN 'title' THEN toLower(a.title)
          ELSE head([(a)-[page:PAGE_OF]->(book) | [book.id, page.order]])
        END AS rank, a.id AS id
ORDER BY rank, id
WITH collect(a) AS found
UNWIND found[$skip..$skip + $limit] AS a
RETURN a.id AS id, a.title AS title, a.maker AS maker, a.date_text AS date,
       a.technique AS technique, size(found) AS total
