"""The pages of the explorer. Each has a function `show`."""
