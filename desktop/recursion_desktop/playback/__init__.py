"""Running scenes in a worker thread, and playing their recordings."""
