// An artwork's whole record.
// $id (artwork): the artwork
MATCH (a:Spolia:Artwork {id: $id})
RETURN a.id AS id, a.medium AS medium, a.source_url AS source_url, a.failure AS failure,
       [name IN coalesce(a.other_fields, []) | [name, a[name]]] AS other_fields,
       [(a)-[by:MADE_BY]->(artist) | by {.role, .qualifier, name: artist.name}] AS makers,
       [(a)-[to:ATTRIBUTED_TO]->(shop) | to {.origin, .probability, name: shop.name}] AS workshops,
       head([(a)-[:MADE_IN]->(place) | place.name]) AS made_in,
       head([(a)-[:KEPT_IN]->(place) | place.name]
         + [(a)-[:HELD_BY]->()-[:LOCATED_IN]->(place) | place.name]) AS kept_in,
       head([(a)-[:PAGE_OF]->(book) | book.name]) AS manuscript,
       [(a)-[:IN_THEME]->(theme) | theme {.id, .name}] AS themes,
       [(a)-[view:VIEW_OF]-(other) | view {.kind, id: other.id, is_view: startNode(view) = other}]
         AS views
