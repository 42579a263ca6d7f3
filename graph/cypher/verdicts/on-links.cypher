// The verdicts on links and artworks, oldest first.
MATCH (v:Spolia:Verdict)
WHERE v.subject IN ['link', 'artwork']
RETURN v.id AS id, v.what AS what, v.artworks AS artworks, v.kind AS kind, v.flipped AS flipped,
       v.evidence AS evidence, v.who AS who, v.when AS when, v.note AS note,
       v.reference AS reference
ORDER BY when, id
