"""The frame that every tab shares, and one folder a tab for its controls."""
