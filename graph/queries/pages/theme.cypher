// The works of a theme from the earliest on, with where each was made and where it is kept.
// $theme (theme): the theme
MATCH (theme:Spolia:Theme {id: $theme})<-[member:IN_THEME]-(a:Artwork)
RETURN theme.name AS theme, a.id AS id, a.title AS title, member.role AS role,
       a.year_from AS year_from, a.year_to AS year_to,
       head([(a)-[:MADE_IN]->(p) | p {.name, .latitude, .longitude}]) AS made_in,
       [p IN [(a)-[:KEPT_IN]->(p) | p] + [(a)-[:HELD_BY]->()-[:LOCATED_IN]->(p) | p]
         | p {.name, .latitude, .longitude}][0] AS kept_in
ORDER BY coalesce(year_from, year_to), id
