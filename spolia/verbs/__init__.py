"""The verbs of `Library`, an area a file. Heavy imports wait until a verb is called."""
