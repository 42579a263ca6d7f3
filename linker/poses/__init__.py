"""Linking by pose, after Jenicek and Chum (2019)."""
