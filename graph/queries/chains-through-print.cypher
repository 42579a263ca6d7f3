// Paintings made from a print that was made from a painting.
// $mirrored (bool) = null: only chains whose last painting mirrors the first, or only the others
MATCH (copy:Spolia:Artwork {technique: 'painting'})-[second:DERIVED_FROM]->
      (print:Artwork {technique: 'print'})-[first:DERIVED_FROM]->
      (original:Artwork {technique: 'painting'})
WITH *, first.flipped <> second.flipped AS mirrored
WHERE $mirrored IS NULL OR mirrored = $mirrored
RETURN original.id AS original, print.id AS print, copy.id AS copy, original.title AS title,
       first.flipped AS print_flipped, mirrored, first.dated AND second.dated AS dated,
       round(first.confidence * second.confidence, 3) AS confidence
ORDER BY confidence DESC, original, print, copy
