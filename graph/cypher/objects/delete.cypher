// Deletes objects.
UNWIND $rows AS id
MATCH (object:Spolia:Object {id: id})
DETACH DELETE object
