// The link between two artworks, with its evidence and its matched figures.
// $a (artwork): one artwork
// $b (artwork): the other
MATCH (:Spolia:Artwork {id: $a})-[link:VERIFIED_COPY|COMPOSITION_TRANSFER]-(:Spolia:Artwork {id: $b})
WITH link, startNode(link) AS later, endNode(link) AS earlier
RETURN later.id AS later, earlier.id AS earlier, type(link) AS kind, link.flipped AS flipped,
       link.confidence AS confidence, link.ordered_by AS ordered_by, link.review AS review,
       link {.*, evidence: null, digest: null} AS evidence,
       COLLECT {
         MATCH (later)-[:DEPICTS]->(f:Figure)-[same:SAME_POSE]->(g:Figure)<-[:DEPICTS]-(earlier)
         RETURN same {.*, later: f.index, earlier: g.index}
         ORDER BY same.inliers DESC
       } AS figures
