// Some themes, the ids of all, and the names whose themes have dissolved.
RETURN COLLECT {
         UNWIND $ids AS id
         MATCH (t:Spolia:Theme {id: id})
         RETURN t {.id, .name, .default_name, .first, .size, .year_from, .year_to, .undated, .places}
       } AS themes,
       COLLECT { MATCH (t:Spolia:Theme) RETURN t.id } AS all_ids,
       COLLECT {
         MATCH (n:Spolia:ThemeName) RETURN [n.theme, n.given, n.members] ORDER BY n.theme
       } AS dormant
