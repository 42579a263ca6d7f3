// Deletes the collections, artists, workshops, books and places that nothing refers to.
MATCH (n:Collection|Artist|Workshop|Manuscript|Place)
WHERE n:Spolia AND NOT EXISTS { (n)--() }
DELETE n
