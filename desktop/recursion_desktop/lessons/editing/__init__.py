"""The lesson that is open: its file, its slides and their editor."""
