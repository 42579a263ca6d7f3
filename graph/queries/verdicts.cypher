// People's verdicts, newest first.
// $id (artwork) = null: only those on this work
MATCH (v:Spolia:Verdict)
WHERE $id IS NULL OR $id IN v.artworks
RETURN v.id AS id, v.what AS what, v.artworks AS artworks, v.kind AS kind, v.who AS who,
       v.when AS when, v.note AS note, v.reference AS reference
ORDER BY when DESC
