// Record which library the graph belongs to.
MERGE (library:Spolia:Library {id: 'library'})
SET library.schema = $schema, library.identity = $identity, library.folder = $folder
