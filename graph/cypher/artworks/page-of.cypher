// Binds pages into their books.
UNWIND $rows AS row
MATCH (a:Spolia:Artwork {id: row.artwork})
MERGE (book:Spolia {id: row.id})
SET book:Manuscript, book.name = row.page.manuscript, book.shelfmark = row.page.shelfmark
CREATE (a)-[:PAGE_OF {folio: row.page.folio, order: row.page.order}]->(book)
