"""Game trees that are typed, edited or generated."""
