"""Mergesort."""
