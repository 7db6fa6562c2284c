# mypy: allow-untyped-defs, allow-untyped-decorators
"""Remembers the bounds that searches have proved on positions' scores.

An entry is one word: the whole position, an upper bound and a lower bound. It is true whoever wrote
it, so threads share a table without a lock. A new entry replaces whatever was in its slot.

Late positions are many and cheap to search again. They get a part of their own, small enough to
stay in the processor's cache, and cannot push out the costly early ones.
"""

from recursion_core.games.connect4.perfect.kernel.machine import inline, prefetch, read, write
from recursion_core.games.connect4.perfect.kernel.patterns import mirrored

_EARLY_SLOTS, _LATE_SLOTS = 1 << 23, 1 << 17
SLOTS = _EARLY_SLOTS + _LATE_SLOTS
_LATE_DISCS = 26
_MIRROR_DISCS = 10  # Later on, a search seldom meets both a position and its mirror image.
_SCRAMBLE = 0x2545F4914F6CDD1D
_BIAS = 32  # Makes a score fit in six unsigned bits.


@inline
def _locate(table, position, discs):
    """The entry's address, and the position as it is written there."""
    if discs <= _MIRROR_DISCS:
        position = min(position, mirrored(position))
    spread = (position * _SCRAMBLE) >> 38
    if discs >= _LATE_DISCS:
        return table + 8 * (_EARLY_SLOTS + (spread & (_LATE_SLOTS - 1))), position
    return table + 8 * (spread & (_EARLY_SLOTS - 1)), position


@inline
def expect(table, position, discs):
    """Say that `recall` will be asked for this position soon."""
    prefetch(_locate(table, position, discs)[0])


@inline
def recall(table, position, discs):
    """The lowest and highest that the score can be."""
    address, key = _locate(table, position, discs)
    entry = read(address)
    if entry >> 12 != key:
        return -_BIAS, _BIAS - 1
    return (entry & 63) - _BIAS, (entry >> 6 & 63) - _BIAS


@inline
def remember(table, position, discs, low, high):
    address, key = _locate(table, position, discs)
    write(address, key << 12 | (high + _BIAS) << 6 | (low + _BIAS))
