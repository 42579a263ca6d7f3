// The works with the most copies descending from them, directly or through other copies.
// $top (int) = 20: how many to list
MATCH (a:Spolia:Artwork)<-[:DERIVED_FROM {kind: 'VERIFIED_COPY'}]-()
WITH a, count(*) AS direct
MATCH path = (a)<-[:DERIVED_FROM* {kind: 'VERIFIED_COPY'}]-()
RETURN a.id AS id, a.title AS title, a.date_text AS date, count(*) AS copies, direct,
       count(CASE WHEN all(step IN relationships(path) WHERE step.dated) THEN 1 END) AS surely_later
ORDER BY copies DESC, id
LIMIT $top
