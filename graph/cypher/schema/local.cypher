// In Spolia's own database, typed Cypher finds an artwork quickly without naming the label Spolia.
CREATE CONSTRAINT artwork_id IF NOT EXISTS FOR (n:Artwork) REQUIRE n.id IS UNIQUE;
