"""The web server round the pages: who may come in, and the files that it hands out."""
