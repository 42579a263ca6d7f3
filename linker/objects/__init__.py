"""Subtypes and workshops of objects, after Yarlagadda, Monroy, Carque and Ommer."""
