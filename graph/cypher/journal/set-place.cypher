// Notes where the journal's next statement starts; null when there is none.
MATCH (library:Spolia {id: 'library'})
SET library.journal = $place
