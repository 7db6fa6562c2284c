"""Worksheet tasks as plain data, with their answers read from recordings, and their variants."""
