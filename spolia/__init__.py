"""The public Python API and the command."""
