"""The N-Queens tab."""
