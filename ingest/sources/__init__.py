"""One reader for each format that museums publish."""
