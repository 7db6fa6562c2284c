"""Perfect play: an exact solver, tuned for speed and kept apart from the taught searches."""
