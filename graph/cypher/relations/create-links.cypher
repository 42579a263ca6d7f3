// Creates links, and the edges between their figures.
UNWIND $rows AS row
MATCH (a:Spolia {id: row.start})
MATCH (b:Spolia {id: row.end})
FOREACH (_ IN CASE row.kind WHEN 'VERIFIED_COPY' THEN [1] END |
  CREATE (a)-[link:VERIFIED_COPY]->(b) SET link = row.properties)
FOREACH (_ IN CASE row.kind WHEN 'COMPOSITION_TRANSFER' THEN [1] END |
  CREATE (a)-[link:COMPOSITION_TRANSFER]->(b) SET link = row.properties)
WITH row
UNWIND row.figures AS pair
MATCH (f:Spolia {id: row.start + '#f' + pair.start})
MATCH (g:Spolia {id: row.end + '#f' + pair.end})
CREATE (f)-[same:SAME_POSE]->(g)
SET same = pair.properties
