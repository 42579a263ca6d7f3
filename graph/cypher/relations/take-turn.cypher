// Locks the library's node until the transaction ends, so that links change in one at a time.
MATCH (library:Spolia {id: 'library'})
SET library.turn = true
REMOVE library.turn
