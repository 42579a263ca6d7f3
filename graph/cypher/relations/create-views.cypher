// Makes artworks views of others, as verdicts say.
UNWIND $rows AS row
MATCH (view:Spolia {id: row[0]})
MATCH (work:Spolia {id: row[1]})
CREATE (view)-[:VIEW_OF {kind: row[2], origin: 'verdict'}]->(work)
