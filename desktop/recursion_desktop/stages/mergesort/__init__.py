"""The pictures of mergesort."""
