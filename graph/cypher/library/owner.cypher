// Which library the graph belongs to, its schema version, and whether it holds anything.
OPTIONAL MATCH (library:Spolia:Library)
RETURN library.schema AS schema, library.identity AS identity, library.folder AS folder,
       EXISTS { (n:Spolia) WHERE NOT n:Library } AS occupied
LIMIT 1
