"""Two-player games and the searches that play them."""
