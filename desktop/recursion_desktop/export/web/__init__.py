"""A lesson as one HTML file. Its player is among the resources."""
