"""The pictures of a Connect 4 game and of its searches."""
