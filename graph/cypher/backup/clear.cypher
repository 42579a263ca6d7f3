// Delete a batch of Spolia's nodes, to make room for a backup's.
MATCH (n:Spolia) WHERE NOT n:Library
WITH n LIMIT $batch
DETACH DELETE n
RETURN count(*) AS deleted
