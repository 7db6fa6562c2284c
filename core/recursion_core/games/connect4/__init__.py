"""Connect 4."""
