"""Downloads: who may be called, how often, and for how long."""
