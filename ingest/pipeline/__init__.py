"""From sources to nodes: first all the records, then the pictures that are still to do."""
