"""The compiled inner loop of Count mode. Importing this module compiles it, or loads the cache.

Backtracking spends most of its time on branches that the processor guesses wrongly. Here each
column keeps a stack of part-filled boards, and a whole batch of them advances by one queen
without a branch: every board is written, and kept only if the stack's size then moves past it.

A board is four sets of rows, one bit a row, as seen from the column that it has reached.
"""

from collections.abc import Callable
from typing import TypeVar, cast

import numpy as np
from numba import njit
from numpy.typing import NDArray

Numbers = NDArray[np.int64]

_BATCH = 128
_TAKEN, _FALLING, _RISING, _UNTRIED = range(4)

_F = TypeVar("_F")


def _compiled(*signature: str) -> Callable[[_F], _F]:
    return cast(Callable[[_F], _F], njit(*signature, nogil=True, cache=True))


@_compiled()
def _attack_each_other(queens: Numbers) -> bool:
    for first in range(len(queens)):
        for second in range(first):
            rows = abs(queens[first, 0] - queens[second, 0])
            cols = abs(queens[first, 1] - queens[second, 1])
            # A square that is listed twice holds one queen.
            if rows + cols and (rows == 0 or cols == 0 or rows == cols):
                return True
    return False


@_compiled()
def _list_empty_columns(size: int, queens: Numbers, columns: Numbers, open_rows: Numbers) -> int:
    """Fill in each empty column and its unguarded rows, and return how many there are."""
    found = 0
    for col in range(size):
        rows, empty = (1 << size) - 1, True
        for queen in queens:
            bit, distance = 1 << queen[0], abs(col - queen[1])
            rows &= ~(bit | bit << distance | bit >> distance)
            empty &= distance > 0
        if empty:
            columns[found], open_rows[found] = col, rows
            found += 1
    return found


@_compiled()
def _advance(boards: Numbers, sizes: Numbers, level: int, gap: int, open_rows: int) -> None:
    """Place one more queen on each board of a batch, and pass the live ones to the next level."""
    here, there = boards[level], boards[level + 1]
    start = max(sizes[level] - _BATCH, 0)
    # Unsigned indices spare Numba its test for negative ones.
    kept, passed = np.uint64(start), np.uint64(sizes[level + 1])
    for index in range(np.uint64(start), np.uint64(sizes[level])):
        taken, untried = here[index, _TAKEN], here[index, _UNTRIED]
        falling, rising = here[index, _FALLING], here[index, _RISING]
        queen = untried & -untried

        here[kept, _TAKEN], here[kept, _UNTRIED] = taken, untried ^ queen
        here[kept, _FALLING], here[kept, _RISING] = falling, rising
        kept += np.uint64(untried != queen)

        taken, falling, rising = taken | queen, (falling | queen) << gap, (rising | queen) >> gap
        untried = open_rows & ~(taken | falling | rising)
        there[passed, _TAKEN], there[passed, _UNTRIED] = taken, untried
        there[passed, _FALLING], there[passed, _RISING] = falling, rising
        passed += np.uint64(untried != 0)
    sizes[level], sizes[level + 1] = kept, passed


@_compiled()
def _completions(size: int, queens: Numbers, boards: Numbers) -> int:
    if _attack_each_other(queens):
        return 0
    columns, open_rows, sizes = np.zeros((3, size), np.int64)
    last = _list_empty_columns(size, queens, columns, open_rows) - 1
    if last < 0:
        return 1
    boards[0, 0] = 0
    boards[0, 0, _UNTRIED] = open_rows[0]
    sizes[0] = open_rows[0] != 0

    # Go deeper once a full batch waits there, so no stack ever holds two batches.
    count = level = shallowest = 0
    while shallowest <= last:
        if level == last:  # One row is left, so each board that got here is a solution.
            count += sizes[last]
            sizes[last] = 0
        else:
            gap = columns[level + 1] - columns[level]
            _advance(boards, sizes, level, gap, open_rows[level + 1])
            if sizes[level + 1] >= _BATCH:
                level += 1
                continue
        while level > shallowest and sizes[level] < _BATCH:
            level -= 1
        if sizes[shallowest] == 0 and level == shallowest:
            level = shallowest = shallowest + 1
    return count


@_compiled("int64(int64, int64[:, :, ::1], int64[::1])")
def weighted_completions(size: int, openings: Numbers, weights: Numbers) -> int:
    """The weighted sum of the ways to complete each opening, a list of `(row, col)`."""
    boards = np.empty((size, 2 * _BATCH, 4), np.int64)
    total = 0
    for index in range(len(openings)):
        total += weights[index] * _completions(size, openings[index], boards)
    return total
