"""From pixels to arrays."""
