// Every node of Spolia's, but the one that ties the graph to a folder.
MATCH (n:Spolia) WHERE NOT n:Library
RETURN elementId(n) AS element, labels(n) AS labels, properties(n) AS properties
