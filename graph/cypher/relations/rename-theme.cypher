// Gives a theme a person's name for it.
MATCH (theme:Spolia:Theme {id: $id})
SET theme.name = $name, theme.default_name = null
RETURN theme.id AS id
