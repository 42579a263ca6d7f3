// Locates each collection where more than half of its located works are kept, else nowhere.
MATCH (collection:Spolia:Collection)
OPTIONAL MATCH (collection)<-[:HELD_BY]-()-[:KEPT_IN]->(place)
WITH collection, place, count(place) AS works
WITH collection, sum(works) AS total, collect({place: place, works: works}) AS places
WITH collection, head([each IN places WHERE 2 * each.works > total | each.place]) AS home
OPTIONAL MATCH (collection)-[old:LOCATED_IN]->(elsewhere)
WHERE home IS NULL OR elsewhere <> home
DELETE old
WITH DISTINCT collection, home
WHERE home IS NOT NULL
MERGE (collection)-[:LOCATED_IN]->(home)
