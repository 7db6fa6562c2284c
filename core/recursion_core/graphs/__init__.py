"""Dependency graphs: reading, ordering, cycles and layout."""
