// The links of one artwork or of all, surest first. Each runs from the later work to the earlier.
// $id (artwork) = null: only the links of this work
MATCH (a:Spolia:Artwork)-[link:VERIFIED_COPY|COMPOSITION_TRANSFER]->(b:Artwork)
WHERE $id IS NULL OR $id IN [a.id, b.id]
RETURN a.id AS start, b.id AS end, type(link) AS kind, link.confidence AS confidence,
       link.flipped AS flipped, link.dated AS dated, link.same_object AS same_object,
       link.inliers AS inliers, link.review AS review
ORDER BY confidence DESC, start, end
