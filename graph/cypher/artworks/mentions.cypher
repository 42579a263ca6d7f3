// Every way in which catalogues name a maker, and the Artist that it is given to now.
MATCH (:Spolia:Artwork)-[credit:MADE_BY]->(artist:Spolia:Artist)
WHERE credit.name IS NOT NULL
WITH artist, credit.name AS name, credit.authority_ids AS authority_ids, count(*) AS works
RETURN artist {.id, .name, .authority_ids} AS artist, name, authority_ids, works
