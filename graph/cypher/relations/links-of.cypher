// The works that one is linked with, the surest first, as the rows of a search.
MATCH (:Spolia:Artwork {id: $id})-[link:VERIFIED_COPY|COMPOSITION_TRANSFER]-(other:Spolia)
RETURN other.id AS id, link.score AS score, link.confidence AS confidence, type(link) AS kind,
       link.flipped AS flipped, link.inliers AS inliers
ORDER BY link.review, confidence DESC, score DESC, id
