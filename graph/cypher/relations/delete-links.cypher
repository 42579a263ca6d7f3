// Deletes the links of pairs of artworks, and the edges between their figures.
UNWIND $rows AS row
MATCH (a:Spolia {id: row[0]})
CALL (a, row) {
  MATCH (a)-[link:VERIFIED_COPY|COMPOSITION_TRANSFER]-(b) WHERE b.id = row[1]
  DELETE link
}
CALL (a, row) {
  MATCH (a)-[:DEPICTS]->()-[same:SAME_POSE]-()<-[:DEPICTS]-(b) WHERE b.id = row[1]
  DELETE same
}
