"""The Classics tab."""
