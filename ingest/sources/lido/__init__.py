"""LIDO 1.0 and 1.1, alone or in an OAI-PMH response."""
