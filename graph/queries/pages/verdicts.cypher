// The verdicts on one artwork or, given two, on that pair and on either of them alone.
// $ids (list): one artwork or two
MATCH (verdict:Spolia:Verdict)
WHERE all(id IN $ids WHERE id IN verdict.artworks)
   OR (verdict.subject = 'artwork' AND all(id IN verdict.artworks WHERE id IN $ids))
RETURN verdict.id AS id, verdict.subject AS subject, verdict.what AS what, verdict.kind AS kind,
       COLLECT {
         UNWIND verdict.artworks AS id
         OPTIONAL MATCH (a:Spolia:Artwork {id: id})
         RETURN coalesce(a.title, id)
       } AS titles,
       verdict.who AS who, verdict.when AS when, verdict.note AS note,
       verdict.reference AS reference
ORDER BY when DESC
