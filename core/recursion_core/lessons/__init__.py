"""Scenes, the table of demos, and the lesson file."""
