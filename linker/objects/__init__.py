"""Objects after ingest: taught categories, subtypes, workshops, and the simplex."""
