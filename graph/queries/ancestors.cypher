// The works that an artwork descends from, nearest first.
// $id (artwork): the work to start from
MATCH (work:Spolia:Artwork {id: $id})
MATCH path = ANY SHORTEST (work)-[:DERIVED_FROM]->+(a:Artwork)
RETURN a.id AS id, a.title AS title, a.date_text AS date, a.technique AS technique,
       length(path) AS steps, nodes(path)[-2].id AS model_of,
       size([step IN relationships(path) WHERE step.flipped]) % 2 = 1 AS flipped,
       all(step IN relationships(path) WHERE step.dated) AS dated
ORDER BY steps, a.year_from, id
