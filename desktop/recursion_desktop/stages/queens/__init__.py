"""The pictures of N-queens."""
