"""Linking by what pictures look like: summaries, patches and local features."""
