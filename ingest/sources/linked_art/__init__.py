"""Linked Art, from its 2019 drafts to version 1.0."""
