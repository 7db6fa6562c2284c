"""Pictures of any Python program, chosen from its calls and its values."""
