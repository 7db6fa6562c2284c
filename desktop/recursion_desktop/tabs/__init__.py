"""The frame that every tab shares, and one folder a tab: its controls and its stages."""
