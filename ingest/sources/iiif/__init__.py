"""IIIF Presentation 2 and 3."""
