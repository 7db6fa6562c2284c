"""The small recursions that lead up to the large ones."""
