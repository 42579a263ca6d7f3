// The functions that a plugin added to the server. Some of APOC's run any Cypher they are given.
SHOW USER DEFINED FUNCTIONS YIELD name
