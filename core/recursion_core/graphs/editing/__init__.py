"""Edits made on the drawing, carried into the text."""
