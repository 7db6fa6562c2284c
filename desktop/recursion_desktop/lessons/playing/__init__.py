"""Playing a lesson across the tabs."""
