// How much the library holds.
RETURN COUNT { (:Spolia:Collection) } AS collections,
       COUNT { (:Spolia:Artwork) } AS artworks,
       COUNT { (a:Spolia:Artwork) WHERE a.sha256 IS NULL } AS without_picture,
       COUNT { (a:Spolia:Artwork) WHERE a.year_from IS NULL AND a.year_to IS NULL } AS undated,
       COUNT { (:Spolia:Figure) } AS figures,
       COUNT { (:Spolia:Object) } AS objects,
       COUNT { (:Spolia)-[:VERIFIED_COPY]->() } AS copies,
       COUNT { (:Spolia)-[:COMPOSITION_TRANSFER]->() } AS transfers,
       COUNT { (:Spolia:Theme) } AS themes,
       COUNT { (:Spolia:Verdict) } AS verdicts
