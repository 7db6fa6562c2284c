"""N-queens by backtracking."""
