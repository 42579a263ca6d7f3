"""One file a command, found by its name. Its first line is its line in `spolia --help`."""
