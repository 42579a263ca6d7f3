// The categories of object in the library, crowns first, with how many there are of each.
MATCH (object:Spolia:Object)
RETURN object.category AS category, count(*) AS objects
ORDER BY category <> 'crown', objects DESC
