"""Dates, attributions, media and places, as catalogues write them."""
