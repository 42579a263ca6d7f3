// Takes artworks out of themes: [artwork, theme, role].
UNWIND $rows AS row
MATCH (:Spolia {id: row[0]})-[edge:IN_THEME]->(theme) WHERE theme.id = row[1]
DELETE edge
