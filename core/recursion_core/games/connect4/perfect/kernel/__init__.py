"""The solver's Numba code. Only `compiled.load` should import it, since that compiles it.

Everything here is an int64. Bitboards and positions are laid out as in `connect4.position`.
"""
