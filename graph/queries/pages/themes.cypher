// The themes, largest first, a page at a time, each with its earliest few works.
// $skip (int) = 0: how many to pass over
// $limit (int) = 12: how many to return
WITH COUNT { (:Spolia:Theme) } AS total
MATCH (theme:Spolia:Theme)
WITH theme, total
ORDER BY theme.size DESC, theme.id
SKIP $skip LIMIT $limit
RETURN theme.id AS id, theme.name AS name, theme.size AS size, theme.year_from AS year_from,
       theme.year_to AS year_to, theme.places AS places, total,
       COLLECT {
         MATCH (a:Artwork)-[member:IN_THEME]->(theme)
         RETURN a.id ORDER BY member.role, coalesce(a.year_from, a.year_to), a.id LIMIT 4
       } AS works
