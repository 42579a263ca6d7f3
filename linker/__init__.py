"""From nodes to relations."""
