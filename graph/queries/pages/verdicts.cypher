// The verdicts on one artwork or, given two, on that pair and on either of them alone.
// $ids (list): one artwork or two
MATCH (verdict:Spolia:Verdict)
WHERE verdict.subject IN ['link', 'artwork']
  AND (all(id IN $ids WHERE id IN verdict.artworks) OR all(id IN verdict.artworks WHERE id IN $ids))
RETURN verdict.id AS id, verdict.what AS what,
       COLLECT {
         UNWIND verdict.artworks AS id
         OPTIONAL MATCH (a:Spolia:Artwork {id: id})
         RETURN coalesce(a.title, id)
       } AS titles,
       verdict.who AS who, verdict.when AS when, verdict.note AS note,
       verdict.reference AS reference
ORDER BY when DESC
