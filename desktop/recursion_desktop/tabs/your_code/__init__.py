"""The Your Code tab."""
