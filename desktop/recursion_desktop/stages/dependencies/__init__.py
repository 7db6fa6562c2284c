"""The pictures of a dependency graph."""
