"""The graph algorithms as they are taught, and their demos."""
