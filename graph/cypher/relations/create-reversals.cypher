// Marks photographs as reversed, as verdicts say.
UNWIND $rows AS row
MATCH (a:Spolia {id: row[0]})
SET a.reversed = true
