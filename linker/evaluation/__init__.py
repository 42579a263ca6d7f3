"""Scoring a method against known groups of pictures."""
