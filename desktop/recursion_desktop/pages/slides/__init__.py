"""Slides that show no demo: a text, a question or a picture. And the takeaway of any slide."""
