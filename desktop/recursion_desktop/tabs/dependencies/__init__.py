"""The Dependencies tab."""
