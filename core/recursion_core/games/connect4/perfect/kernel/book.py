# mypy: allow-untyped-defs, allow-untyped-decorators
"""The opening book of `bitbully-databases`: the outcome of every position with twelve discs.

It is a sorted file of five-byte records: a big-endian signed key and a signed value. It holds one
of each mirror pair, and leaves out positions where the player to move wins at once.
"""

import numpy as np
from bitbully_databases import BitBullyDatabases
from numpy.typing import NDArray

from recursion_core.games.connect4.perfect.kernel.machine import inline, read_byte

BOOK_DISCS = 12
NOT_IN_BOOK = 99
_RECORD_BYTES = 5


def open_book() -> NDArray[np.uint8]:
    """Mapped, not read: only the pages that a search touches come off the disk."""
    return np.memmap(BitBullyDatabases.get_database_path("12-ply-dist"), np.uint8, "r")


@inline
def _key(first_player, occupied, from_right):
    """Column by column from the bottom: 10 or 11 for each player's disc, and 0 to end a column."""
    key = 0
    for column in range(7):
        cell = 1 << 7 * (6 - column if from_right else column)
        while occupied & cell:
            key = key << 2 | (0b10 if first_player & cell else 0b11)
            cell <<= 1
        key <<= 1
    return key << 33 >> 32  # Those 31 bits and a 0, read as a signed number.


@inline
def _key_at(record):
    key = read_byte(record)
    for offset in range(1, 4):
        key = key << 8 | read_byte(record + offset) & 0xFF
    return key


@inline
def _score_at(record):
    """The value is 0 for a draw, else ±(100 less the discs still to be played)."""
    value = read_byte(record + 4)
    score = 22 - (113 - abs(value)) // 2
    return score if value > 0 else -score if value < 0 else 0


@inline
def look_up(book, size, mover, occupied):
    """The score, or NOT_IN_BOOK. `book` is the address of the file's `size` bytes."""
    for from_right in range(2):
        key = _key(mover, occupied, from_right)
        low, high = 0, size // _RECORD_BYTES
        while low < high:
            middle = (low + high) >> 1
            record = book + middle * _RECORD_BYTES
            if _key_at(record) == key:
                return _score_at(record)
            if _key_at(record) < key:
                low = middle + 1
            else:
                high = middle
    return NOT_IN_BOOK
