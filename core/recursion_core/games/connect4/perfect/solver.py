"""Exact scores. Importing this is quick: Numba is loaded by the first search.

A score is for the player to move, with perfect play on both sides. It is 0 for a draw. Otherwise it
is 22 less the number of discs that the winner has played at the end, and negative for a loss.
"""

import threading
import time
from types import ModuleType
from typing import TYPE_CHECKING

from recursion_core.games.connect4.position import (
    CELLS,
    Position,
    bitboards,
    disc_count,
    has_won,
    is_full,
)
from recursion_core.progress import Progress
from recursion_core.words import counted

if TYPE_CHECKING:
    from recursion_core.games.connect4.perfect.kernel.search import Job, Memory

SCORE_BASE = CELLS // 2 + 1
_QUIET_SECONDS = 0.5  # A quick search should not talk over its caller's own reports.


def import_kernel() -> ModuleType:
    from recursion_core.games.connect4.perfect.kernel import search

    return search


class Solver:
    """Remembers what it proves, in 65 MB. Several threads may use one solver at once."""

    def __init__(self, book: bool = True) -> None:
        self._with_book = book
        self._memory: Memory | None = None
        self._lock = threading.Lock()

    def score(self, position: Position, progress: Progress) -> int:
        """A game that is over has a score too: the player to move has lost it, or drawn."""
        reach = (CELLS + 1 - disc_count(position)) // 2 + 1
        return self._clamped_score(position, -reach, reach, progress)

    def scores_at_most(self, position: Position, limit: int, progress: Progress) -> bool:
        """Quicker than finding the score itself."""
        return self._clamped_score(position, limit, limit + 1, progress) <= limit

    def forget(self) -> None:
        if self._memory:
            self._memory.table.fill(0)

    def _clamped_score(self, position: Position, low: int, high: int, progress: Progress) -> int:
        progress.check()
        mover, opponent = bitboards(position)
        if has_won(position):
            return opponent.bit_count() - SCORE_BASE
        if is_full(position):
            return 0
        return self._search((mover, mover | opponent, low, high), progress)

    def _search(self, question: tuple[int, int, int, int], progress: Progress) -> int:
        from recursion_core import compiled  # The window opens without it.

        job = self._new_job(compiled.load(import_kernel, "the Connect 4 solver", progress))
        # Most searches take less time than starting a thread to watch them would.
        if (score := job.try_quickly(*question)) is not None:
            return score
        quiet_until = time.monotonic() + _QUIET_SECONDS

        def watch() -> None:
            progress.check()
            if time.monotonic() > quiet_until:
                progress.report(f"Solving: {counted(job.nodes, 'position')} searched")

        return compiled.supervise(lambda: job.run(*question), watch, job.stop)

    def _new_job(self, kernel: ModuleType) -> "Job":
        with self._lock:
            self._memory = self._memory or kernel.Memory(self._with_book)
        job: Job = kernel.Job(self._memory)
        return job
