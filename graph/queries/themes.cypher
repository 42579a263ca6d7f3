// The themes, largest first.
MATCH (theme:Spolia:Theme)
RETURN theme.id AS id, theme.name AS name, theme.size AS works, theme.year_from AS year_from,
       theme.year_to AS year_to, theme.undated AS undated, theme.places AS places
ORDER BY works DESC, id
