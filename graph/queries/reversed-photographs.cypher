// Mirrored pictures of what seems one object: one photograph of each pair is probably reversed.
MATCH (a:Spolia:Artwork)-[link:VERIFIED_COPY {flipped: true, same_object: true}]->(b:Artwork)
WITH a, b, link,
     [work IN [a, b] | COUNT { (work)-[:VERIFIED_COPY {flipped: false}]-() }] AS agreeing
RETURN a.id AS a, b.id AS b, a.title AS title, link.confidence AS confidence,
       // The one that fewer other copies face the same way as.
       CASE WHEN agreeing[0] < agreeing[1] THEN a.id
            WHEN agreeing[0] > agreeing[1] THEN b.id END AS suspect
ORDER BY confidence DESC, a, b
