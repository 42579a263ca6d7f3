// How many artworks, collections, links and themes there are.
RETURN COUNT { (:Spolia:Artwork) } AS artworks,
       COUNT { (:Spolia:Collection) } AS collections,
       COUNT { (:Spolia)-[:VERIFIED_COPY]->() }
         + COUNT { (:Spolia)-[:COMPOSITION_TRANSFER]->() } AS links,
       COUNT { (:Spolia:Theme) } AS themes
