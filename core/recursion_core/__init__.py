"""The algorithms and their recordings. Nothing here imports Qt or prints."""
