// Artworks with their links, descent, themes and verdicts' marks.
UNWIND $ids AS id
MATCH (a:Spolia:Artwork {id: id})
RETURN a {
         .id, .title, .year_from, .year_to, .technique, .width, .height, .analysis,
         place: head([(a)-[:MADE_IN]->(p) | p.name] + [(a)-[:KEPT_IN]->(p) | p.name]
                     + [(a)-[:HELD_BY]->()-[:LOCATED_IN]->(p) | p.name]),
         is_view: EXISTS { (a)-[v:VIEW_OF]->() WHERE coalesce(v.origin, '') <> 'verdict' }
       } AS work,
       [(a)-[l:VERIFIED_COPY|COMPOSITION_TRANSFER]->(b:Spolia) |
         [b.id, type(l), l.digest, CASE WHEN $evidence THEN l.evidence END]] AS links,
       [(a)<-[:VERIFIED_COPY|COMPOSITION_TRANSFER]-(b:Spolia) | b.id] AS linked_from,
       [(a)-[d:DERIVED_FROM]->(b:Spolia) WHERE d.kind IS NOT NULL |
         [b.id, d.kind, d.flipped, d.confidence, d.dated, d.ordered_by]] AS descent,
       [(a)-[m:IN_THEME]->(t:Spolia) WHERE m.role IS NOT NULL | [t.id, m.role]] AS membership,
       [(a)-[v:VIEW_OF {origin: 'verdict'}]->(b) | [b.id, v.kind]] AS views,
       CASE WHEN a.reversed THEN [[]] ELSE [] END AS reversals
