# mypy: allow-untyped-defs, allow-untyped-decorators
"""Negamax that only ever asks "is the score at least this?", which is where pruning cuts most.

`mover` and `occupied` are bitboards and `discs` counts the discs. `job` is the address of a few
words that the caller can see, and change, while the search runs.
"""

import numpy as np
from numba import int64, njit

from recursion_core.games.connect4.perfect.kernel.book import (
    BOOK_DISCS,
    NOT_IN_BOOK,
    look_up,
    open_book,
)
from recursion_core.games.connect4.perfect.kernel.machine import (
    any_lane,
    bit_count,
    if_zero,
    inline,
    lane,
    lane_numbers,
    largest,
    read,
    write,
)
from recursion_core.games.connect4.perfect.kernel.patterns import (
    EVEN_ROWS,
    ODD_ROWS,
    ROW_1,
    ROW_2,
    ROW_3,
    follow_up_reaches,
    playable,
    safe_moves,
    threats_of,
)
from recursion_core.games.connect4.perfect.kernel.table import SLOTS, expect, recall, remember

_LIMIT, _NODES, _TABLE, _BOOK, _BOOK_SIZE = range(0, 40, 8)  # Where each word of a job lies.
_NO_LIMIT, _QUICK_LIMIT = 1 << 62, 15_000  # In nodes. The second is about a millisecond's worth.
_CENTRALITY = 0x00_01_02_03_02_01_00  # A byte for each column.
_WORST = -22


class Memory:
    """What searches share: the table, and the book if it is wanted."""

    def __init__(self, with_book: bool) -> None:
        self.table = np.zeros(SLOTS, np.int64)
        self.book = open_book() if with_book else np.empty(0, np.uint8)


class Job:
    """One search, which other threads may watch and stop."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory  # The kernel knows only addresses, which keep nothing alive.
        table, book = memory.table, memory.book
        words = [_NO_LIMIT, 0, table.ctypes.data, book.ctypes.data, book.size]
        self._words = np.array(words, np.int64)

    @property
    def nodes(self) -> int:
        return int(self._words[_NODES // 8])

    def stop(self) -> None:
        """Make `run` return at once, with a meaningless result. The table stays true."""
        self._words[_LIMIT // 8] = 0

    def run(self, mover: int, occupied: int, low: int, high: int) -> int:
        """The score of a game that nobody has won yet, clamped between `low` and `high`."""
        job = self._words.ctypes.data
        score: int = _solve(mover, occupied, occupied.bit_count(), low, high, job)
        return min(max(score, low), high)

    def try_quickly(self, mover: int, occupied: int, low: int, high: int) -> int | None:
        """Like `run`, but gives up with None before anyone could want to stop it."""
        if occupied.bit_count() <= BOOK_DISCS:  # The book may have to come off a slow disk.
            return None
        self._words[_LIMIT // 8] = _QUICK_LIMIT
        score = self.run(mover, occupied, low, high)
        self._words[_LIMIT // 8] = _NO_LIMIT
        return score if self.nodes < _QUICK_LIMIT else None


@inline
def _must_stop(job):
    return read(job + _NODES) >= read(job + _LIMIT)


@inline
def _win_in(moves, discs):
    """The score of the player to move, if the winning disc is this many of their moves away."""
    return (45 - discs - 2 * moves) >> 1


@inline
def _priorities(moves, occupied, threats, danger, player):
    """How promising each lane's move looks. The weights were fitted to give the fewest nodes."""
    useful = threats & ~(danger << 1)  # A threat just above the opponent's never comes to pass.
    own_rows = EVEN_ROWS if player else ODD_ROWS
    column = 0b111111 << 7 * lane_numbers()
    priority = (
        22 * bit_count(useful)
        + 8 * bit_count(useful & own_rows)
        + 4 * bit_count(useful & (ROW_1 | ROW_2 | ROW_3))
        + 4 * (_CENTRALITY >> 8 * lane_numbers() & 0xFF)
        + 2 * bit_count(occupied & column)
        + (8 & if_zero(threats & playable(occupied)))  # A threat that is blocked at once is spent.
        + (6 & ~if_zero(threats & moves << 1))
    )
    return (priority << 3 | lane_numbers()) & ~if_zero(moves)


@inline
def _expect_children(table, base, moves, discs):
    while moves:
        expect(table, base + (moves & -moves), discs + 1)
        moves &= moves - 1


@inline
def _recall_children(table, base, moves, discs, target):
    """The best bound among the moves that the table settles, and the moves it leaves open."""
    best, unsettled = _WORST, 0
    while moves:
        move = moves & -moves
        moves ^= move
        low, high = recall(table, base + move, discs + 1)
        if -high >= target:
            return -high, 0
        if -low < target:
            best = max(best, -low)
        else:
            unsettled |= move
    return best, unsettled


# One long function, since Numba cannot cache functions that call each other in a ring.
@njit(int64(int64, int64, int64, int64, int64, int64, int64), nogil=True, cache=True)
def _search(mover, occupied, safe, danger, discs, target, job):
    """A lower bound on the score if that reaches `target`, otherwise an upper bound below it.

    The mover cannot win at once, and has the moves `safe` against the opponent's threats `danger`.
    """
    write(job + _NODES, read(job + _NODES) + 1)
    if discs >= 40:
        return 0
    low, high = -_win_in(2, discs + 1), _win_in(2, discs)
    if low >= target:
        return low
    if high < target:
        return high

    table, position = read(job + _TABLE), mover + occupied + ROW_1
    if discs == BOOK_DISCS:
        score = look_up(read(job + _BOOK), read(job + _BOOK_SIZE), mover, occupied)
        if score != NOT_IN_BOOK:
            remember(table, position, discs, score, score)
            return score

    opponent, player = occupied ^ mover, discs & 1
    base = opponent + occupied + ROW_1  # Adding a move to this gives the position after it.
    follow_up_score = max(target, 1 - player)
    _expect_children(table, base, safe, discs)

    # A forced move needs neither ordering nor a table entry.
    if safe & (safe - 1) == 0:
        filled = occupied | safe
        threat = threats_of(mover | safe, filled)
        reply = safe_moves(filled, threat)
        if not reply:
            return high
        if follow_up_reaches(mover | safe, filled, threat, player, target):
            return follow_up_score
        return -_search(opponent, filled, reply, threat, discs + 1, 1 - target, job)

    # Make every move at once, one in each lane, while the table entries arrive from memory.
    moves = safe & (0b111111 << 7 * lane_numbers())
    is_move, after = ~if_zero(moves), occupied | moves
    threats = threats_of(mover | moves, after)
    replies = safe_moves(after, threats)
    if any_lane(is_move & if_zero(replies)):
        return high
    high = _win_in(3, discs)
    if high < target:
        return high
    if any_lane(is_move & follow_up_reaches(mover | moves, after, threats, player, target)):
        return follow_up_score
    waiting = _priorities(moves, after, threats, danger, player)

    known_low, known_high = recall(table, position, discs)
    if known_low >= target:
        return known_low
    if known_high < target:
        return known_high
    best, unsettled = _recall_children(table, base, safe, discs, target)
    waiting = waiting & ~if_zero(moves & unsettled)

    while best < target and any_lane(waiting):
        priority = largest(waiting)
        waiting = waiting & ~if_zero(waiting ^ priority)
        column = priority & 7
        filled, reply, threat = lane(after, column), lane(replies, column), lane(threats, column)
        best = max(best, -_search(opponent, filled, reply, threat, discs + 1, 1 - target, job))
        if _must_stop(job):
            return 0

    if best >= target:
        remember(table, position, discs, best, min(high, known_high))
    else:
        remember(table, position, discs, max(low, known_low), best)
    return best


@njit(int64(int64, int64, int64, int64, int64, int64), nogil=True, cache=True)
def _solve(mover, occupied, discs, low, high, job):
    """Narrow the score down between `low` and `high` by asking yes-or-no questions."""
    if threats_of(mover, occupied) & playable(occupied):
        return _win_in(1, discs)
    danger = threats_of(occupied ^ mover, occupied)
    safe = safe_moves(occupied, danger)
    if not safe:
        return -_win_in(1, discs + 1)
    while low < high and not _must_stop(job):
        # Far from a draw the games are short and the questions cheap, so work inwards by thirds.
        target = high - high // 3 if high > -low else low + 1 + -low // 3
        target = min(max(target, low + 1), high)
        bound = _search(mover, occupied, safe, danger, discs, target, job)
        if bound >= target:
            low = bound
        else:
            high = bound
    return low
