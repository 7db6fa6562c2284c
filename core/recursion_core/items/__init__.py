"""Reading numbers, words and records, for mergesort and the classics."""
