// Creates or updates themes.
UNWIND $rows AS row
MERGE (theme:Spolia {id: row.id})
SET theme:Theme, theme += row
