"""From a source to nodes."""
