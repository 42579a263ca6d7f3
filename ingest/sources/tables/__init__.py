"""Catalogues with a row for each artwork: CSV, workbooks and JSON."""
