// How many objects there are of each category.
MATCH (object:Spolia:Object)
RETURN object.category AS category, count(*) AS objects
