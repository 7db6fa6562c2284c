"""The Mergesort tab."""
