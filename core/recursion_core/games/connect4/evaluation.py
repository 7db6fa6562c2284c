"""What a Connect 4 position is worth when the search can look no further.

A line is one of the 69 places for four in a row. It is open to a player while it holds none of
the opponent's discs. Each player earns points for open lines and for discs in the centre column.
"""

from msgspec import Struct

from recursion_core.games.connect4.position import (
    BOARD,
    CELLS,
    FOURS,
    ROWS,
    Bitboard,
    Position,
    bit,
    bitboards,
    disc_count,
    has_won,
)

THREE, TWO, CENTRE = 5, 2, 3  # Points for an open line with that many discs, and for a centre disc.
WIN = 1000  # Less one for each disc on the board, so that a quicker win scores higher.
LEAST_WIN = WIN - CELLS  # No estimate comes near it.

_CENTRE_COLUMN = sum(bit(4, row) for row in ROWS)
_SHIFTS = tuple((step, 2 * step, 3 * step) for step in (1, 7, 8, 6))  # Along each direction.


def evaluate(position: Position) -> int:
    """For the player who has just moved."""
    if has_won(position):
        return WIN - disc_count(position)
    theirs, mine = bitboards(position)
    if theirs | mine == BOARD:
        return 0
    return _points(mine, theirs) - _points(theirs, mine)


def _points(mine: Bitboard, theirs: Bitboard) -> int:
    """All the lines of a direction at once: each bit stands for the line that starts there."""
    usable = BOARD ^ theirs
    points = CENTRE * (mine & _CENTRE_COLUMN).bit_count()
    for one, two, three in _SHIFTS:
        lines = usable & usable >> one
        lines &= lines >> two
        a, b, c, d = mine, mine >> one, mine >> two, mine >> three
        several = lines & (a & b | c & d | (a | b) & (c | d))
        threes = several & (a ^ b ^ c ^ d)
        points += THREE * threes.bit_count() + TWO * (several ^ threes).bit_count()
    return points


class Assets(Struct, frozen=True):
    """What one player's points are for."""

    threes: tuple[Bitboard, ...]
    twos: tuple[Bitboard, ...]
    centre: Bitboard

    @property
    def terms(self) -> tuple[tuple[str, int, int], ...]:
        """Each kind's name, how many there are, and the points for one."""
        return (
            ("Open threes", len(self.threes), THREE),
            ("Open twos", len(self.twos), TWO),
            ("Centre discs", self.centre.bit_count(), CENTRE),
        )

    @property
    def points(self) -> int:
        return sum(count * points for _, count, points in self.terms)


def explain(position: Position) -> tuple[Assets, Assets]:
    """The assets of the player who has just moved, then those of the player to move."""
    theirs, mine = bitboards(position)
    return _assets(mine, theirs), _assets(theirs, mine)


def _assets(mine: Bitboard, theirs: Bitboard) -> Assets:
    lines = [line for line in FOURS if not line & theirs]
    threes, twos = (
        tuple(line for line in lines if (line & mine).bit_count() == discs) for discs in (3, 2)
    )
    return Assets(threes, twos, mine & _CENTRE_COLUMN)


def moves_to_win(value: float, position: Position) -> int | None:
    """How many more discs the winner plays from a position, or None if `value` is no win."""
    if not LEAST_WIN <= abs(value) < WIN:
        return None
    return (WIN - abs(int(value)) - disc_count(position) + 1) // 2
