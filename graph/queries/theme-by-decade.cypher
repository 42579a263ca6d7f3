// A theme's works by decade and place. A work counts in the decade of the middle of its years.
// $theme (theme): the theme's id or name
MATCH (theme:Spolia:Theme) WHERE $theme IN [theme.id, theme.name]
MATCH (theme)<-[:IN_THEME]-(a:Artwork)
WITH a, head([(a)-[:MADE_IN]->(p) | p]) AS made,
     head([(a)-[:KEPT_IN]->(p) | p] + [(a)-[:HELD_BY]->()-[:LOCATED_IN]->(p) | p]) AS kept,
     (coalesce(a.year_from, a.year_to) + coalesce(a.year_to, a.year_from)) / 2.0 AS year
ORDER BY a.id
RETURN toInteger(floor(year / 10)) * 10 AS decade, coalesce(made, kept).name AS place,
       CASE WHEN made IS NOT NULL THEN 'made' WHEN kept IS NOT NULL THEN 'kept' END AS place_is,
       count(a) AS works, collect(a.id) AS ids
ORDER BY decade, place
