// Unmarks photographs whose verdicts no longer stand.
UNWIND $rows AS row
MATCH (a:Spolia {id: row[0]})
REMOVE a.reversed
