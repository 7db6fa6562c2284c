"""What a tab shows, what it has been asked for, and its history. No widgets."""
