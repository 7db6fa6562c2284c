"""Sorting without recording, for the `sort` command and the chart of growth."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from recursion_core.progress import Progress
from recursion_core.sorting.demo import ALGORITHM
from recursion_core.sorting.items import ranked
from recursion_core.sorting.mergesort import mergesort
from recursion_core.tracing.algorithm import compile_program
from recursion_core.tracing.recorder import tally


class Measured(NamedTuple):
    order: list[int]  # The place in the input of each sorted item.
    comparisons: int
    calls: int
    max_depth: int


def measure(keys: Sequence[Any], progress: Progress) -> Measured:
    items = ranked(keys, progress)
    depth = len(items).bit_length() + 1
    run = tally(
        compile_program(ALGORITHM), lambda traced: traced(mergesort)(items), progress, depth
    )
    order = [item.place for item in run.result]
    return Measured(order, run.count("compare"), run.count("call", "mergesort"), run.max_depth)
