"""Lessons in the window: editing them, playing them, and going full screen."""
