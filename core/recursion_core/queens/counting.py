"""Count mode: how many solutions there are, without listing them.

The four queens on the board's edges are placed first. Of the openings that are turns or mirror
images of one another only one is searched, and it counts for them all.
"""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, product
from types import ModuleType

from recursion_core import compiled
from recursion_core.errors import InputError
from recursion_core.progress import Progress
from recursion_core.queens.board import Board, Square

LARGEST_COUNTED = 18
_COLUMNS_IN_A_SHARE = 13  # Filling this many takes a few milliseconds.

_Opening = tuple[Square, ...]
_Weighted = tuple[_Opening, int]  # An opening, and how many it counts for.


def check_countable(size: int) -> None:
    if not 1 <= size <= LARGEST_COUNTED:
        raise InputError(f"Counting needs an N from 1 to {LARGEST_COUNTED}, not {size}.")


def count_solutions(size: int, progress: Progress, threads: int | None = None) -> int:
    """Count on `threads` cores, or on all of them."""
    check_countable(size)
    weighted = [*_corner_openings(size), *_edge_openings(size, progress)]
    return _count(size, weighted, 8 * 6 ** max(size - 14, 0), progress, threads)


def count_completions(size: int, queens: _Opening, progress: Progress) -> int:
    """How many solutions have these peaceful queens. They leave no symmetry to use."""
    if not queens:
        return count_solutions(size, progress)
    empty = sorted(set(range(size)) - {col for _, col in queens})
    if len(empty) >= LARGEST_COUNTED:
        most = LARGEST_COUNTED - 1
        raise InputError(f"Counting can fill {most} empty columns, and there are {len(empty)}.")
    openings = [queens]
    for col in empty[:-_COLUMNS_IN_A_SHARE]:
        openings = [longer for one in openings for longer in _extended(size, one, col, progress)]
    return _count(size, [(opening, 1) for opening in openings], len(openings), progress, None)


def import_kernel() -> ModuleType:
    from recursion_core.queens import counting_kernel

    return counting_kernel


def _count(
    size: int, weighted: list[_Weighted], shares: int, progress: Progress, threads: int | None
) -> int:
    """Each share should take only milliseconds, which is what makes cancelling prompt."""
    if not weighted:
        return 0
    kernel = compiled.load(import_kernel, "the counter", progress)
    import numpy as np

    openings = np.array([opening for opening, _ in weighted], np.int64)
    weights = np.array([weight for _, weight in weighted], np.int64)
    # Shuffled, so that the progress bar moves evenly.
    order = np.random.default_rng(0).permutation(len(weighted))
    shares = min(shares, len(weighted))

    def count_share(share: int) -> int:
        dealt = order[share::shares]
        return int(kernel.weighted_completions(size, openings[dealt], weights[dealt]))

    total = 0
    pool = ThreadPoolExecutor(threads or os.cpu_count(), "queens")
    try:
        for done, found in enumerate(pool.map(count_share, range(shares))):
            total += found
            progress.report(f"Counting the solutions for {size} queens", done / shares)
    finally:
        pool.shutdown(cancel_futures=True)
    return total


def _extended(size: int, opening: _Opening, col: int, progress: Progress) -> list[_Opening]:
    progress.check()
    board = Board(size, opening)
    return [(*opening, (row, col)) for row in range(size) if board.unguarded(row, col)]


def _corner_openings(size: int) -> Iterator[_Weighted]:
    """A queen in the top left corner. The next column and row settle which mirror image it is."""
    if size == 1:
        yield ((0, 0),) * 4, 1
    for row, col in combinations(range(2, size), 2):
        for last_row in range(1, size - 1):
            yield ((0, 0), (row, 1), (1, col), (last_row, size - 1)), 8


def _edge_openings(size: int, progress: Progress) -> Iterator[_Weighted]:
    """No queen in a corner. Each edge's queen is named by its distance clockwise from one."""
    end = size - 1
    for top in range(1, size // 2):
        # No other queen is nearer to a corner than the top one, in the image that is searched.
        others = range(top, size - top)
        for right in others:
            progress.check()
            for bottom, left in product(others, others):
                images = _images(top, right, bottom, left, end)
                if (top, right, bottom, left) == min(images):
                    yield (
                        ((0, top), (right, end), (end, end - bottom), (end - left, 0)),
                        len(images),
                    )


def _images(a: int, b: int, c: int, d: int, end: int) -> set[tuple[int, int, int, int]]:
    """The four turns of an opening, and the four turns of its mirror image."""
    w, x, y, z = end - d, end - c, end - b, end - a
    turns = {(a, b, c, d), (b, c, d, a), (c, d, a, b), (d, a, b, c)}
    return turns | {(w, x, y, z), (x, y, z, w), (y, z, w, x), (z, w, x, y)}
