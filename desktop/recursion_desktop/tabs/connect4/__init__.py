"""The Connect 4 tab: a live game, and the search behind each move."""
