"""The pictures of the classics."""
