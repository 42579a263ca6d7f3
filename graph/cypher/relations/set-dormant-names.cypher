// Replaces the names that people gave to themes which have since dissolved.
CALL () { MATCH (old:Spolia:ThemeName) DELETE old }
UNWIND $rows AS row
CREATE (:Spolia:ThemeName {
  id: 'former-' + row.id, theme: row.id, given: row.name, members: row.members
})
