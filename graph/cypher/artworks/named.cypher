// The artwork with this id, or those of the collection with this name. No row if there is neither.
MATCH (named:Spolia)
WHERE named.id IN [$name, 'collection:' + $name] AND (named:Artwork OR named:Collection AND named.name = $name)
RETURN CASE WHEN named:Artwork THEN [named.id] ELSE [(named)<-[:HELD_BY]-(a:Spolia) | a.id] END AS ids
ORDER BY named:Artwork DESC
LIMIT 1
