// Gives the works credited under one name and ids to another Artist.
UNWIND $rows AS row
MATCH (new:Spolia:Artist {id: row.new})
MATCH (:Spolia:Artist {id: row.old})<-[credit:MADE_BY {name: row.name, authority_ids: row.ids}]-(a)
CREATE (a)-[moved:MADE_BY]->(new)
SET moved = properties(credit)
DELETE credit
