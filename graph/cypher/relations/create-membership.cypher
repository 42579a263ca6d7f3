// Puts artworks in themes.
UNWIND $rows AS row
MATCH (a:Spolia {id: row[0]})
MATCH (theme:Spolia {id: row[1]})
CREATE (a)-[:IN_THEME {role: row[2]}]->(theme)
