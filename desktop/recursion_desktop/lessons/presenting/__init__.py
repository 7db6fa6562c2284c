"""Full screen, and the presenter view."""
