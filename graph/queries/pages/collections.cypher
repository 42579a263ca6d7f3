// The collections, by name.
MATCH (collection:Spolia:Collection)
RETURN collection.name AS name
ORDER BY toLower(name)
