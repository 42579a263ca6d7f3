// The figures whose pose returns in the most other works.
// $top (int) = 20: how many to list
MATCH (a:Spolia:Artwork)-[:DEPICTS]->(figure)<-[:SAME_POSE]-()<-[:DEPICTS]-(later)
WHERE NOT EXISTS { (a)-[:VIEW_OF]->() } AND NOT EXISTS { (later)-[:VIEW_OF]->() }
RETURN figure.id AS figure, a.id AS id, a.title AS title, figure.box AS box,
       count(DISTINCT later) AS copies
ORDER BY copies DESC, figure
LIMIT $top
