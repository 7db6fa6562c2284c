"""Tic-tac-toe: small enough to search to the end."""
