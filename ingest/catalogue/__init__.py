"""What catalogues say in words, parsed: dates, makers, techniques and places."""
