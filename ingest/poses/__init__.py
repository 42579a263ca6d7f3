"""Poses that people found with a detector of their own."""
