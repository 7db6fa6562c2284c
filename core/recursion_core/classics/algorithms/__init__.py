"""The taught algorithms, as they appear in the code panel."""
