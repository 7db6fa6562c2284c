"""Buttons, fields and rows in the style of the app."""
