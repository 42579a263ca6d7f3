"""The default method: poses, patches and local features, weighed together."""
