"""Count mode: how many solutions there are, without listing them.

The four queens on the board's edges are placed first. Of the openings that are turns or mirror
images of one another only one is searched, and it counts for them all.
"""

import os
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, product
from typing import NamedTuple

from recursion_core.errors import InputError
from recursion_core.progress import Progress

LARGEST_COUNTED = 18

_Opening = tuple[tuple[int, int], ...]


class Count(NamedTuple):
    size: int
    solutions: int
    seconds: float


def count_solutions(size: int, progress: Progress, threads: int | None = None) -> Count:
    """Count on `threads` cores, or on all of them. The time leaves out compiling."""
    if not 1 <= size <= LARGEST_COUNTED:
        raise InputError(f"Counting needs an N from 1 to {LARGEST_COUNTED}, not {size}.")
    progress.announce("Preparing the counter")
    import numpy as np

    from recursion_core.queens.counting_kernel import count_completions

    started = time.perf_counter()
    weighted = [*_corner_openings(size), *_edge_openings(size, progress)]
    openings = np.array([opening for opening, _ in weighted], np.int64).reshape(-1, 4, 2)
    weights = np.array([weight for _, weight in weighted], np.int64)

    # Each share takes a few milliseconds, which is what makes cancelling prompt. Shares are
    # dealt like cards and done in a scattered order, so that the progress bar moves evenly.
    shares = min(len(weighted), 8 * 6 ** max(size - 14, 0))
    order = np.random.default_rng(0).permutation(len(weighted))

    def count_share(share: int) -> int:
        dealt = order[share::shares]
        return int(count_completions(size, openings[dealt], weights[dealt]))

    total = 0
    pool = ThreadPoolExecutor(threads or os.cpu_count(), "queens")
    try:
        for done, found in enumerate(pool.map(count_share, range(shares))):
            total += found
            progress.report(f"Counting the solutions for {size} queens", done / shares)
    finally:
        pool.shutdown(cancel_futures=True)
    return Count(size, total, time.perf_counter() - started)


def _corner_openings(size: int) -> Iterator[tuple[_Opening, int]]:
    """A queen in the top left corner. The next column and row settle which mirror image it is."""
    if size == 1:
        yield ((0, 0),) * 4, 1
    for row, col in combinations(range(2, size), 2):
        for last_row in range(1, size - 1):
            yield ((0, 0), (row, 1), (1, col), (last_row, size - 1)), 8


def _edge_openings(size: int, progress: Progress) -> Iterator[tuple[_Opening, int]]:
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
