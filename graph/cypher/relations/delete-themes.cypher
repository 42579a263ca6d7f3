// Deletes themes.
UNWIND $rows AS id
MATCH (theme:Spolia:Theme {id: id})
DETACH DELETE theme
