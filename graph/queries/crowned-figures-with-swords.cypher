// Figures that wear a crown and hold a sword.
MATCH (crown:Spolia:Object {category: 'crown'})<-[:BEARS]-(figure)-[:BEARS]->(sword:Object {category: 'sword'})
MATCH (a:Artwork)-[:DEPICTS]->(figure)
WHERE NOT EXISTS { (a)-[:VIEW_OF]->() }
WITH a, figure, crown, sword ORDER BY crown.score + sword.score DESC
WITH a, figure, head(collect(crown)) AS crown, head(collect(sword)) AS sword
RETURN a.id AS id, a.title AS title, figure.id AS figure, crown.id AS crown, sword.id AS sword,
       sword.angle AS sword_angle
ORDER BY id, figure
