"""A whole sort as rows: each level holds every item, in the lists that its merges make."""

from array import array
from bisect import bisect_right
from itertools import pairwise

from recursion_core.progress import Progress, paced
from recursion_core.sorting.items import Item
from recursion_core.tracing import Trace
from recursion_core.tracing.trace import NEVER


class Level:
    """Places count along the whole row. A list of one item is there from the start."""

    def __init__(self, items: list[Item], bounds: list[int]) -> None:
        self.bounds = bounds  # Where each list begins, and where the last one ends.
        self.items = list(items)
        self.filled_at = array("i", [NEVER]) * len(items)  # The step that fills each place.
        for start, stop in pairwise(bounds):
            if stop - start == 1:
                self.filled_at[start] = 0

    @property
    def lists(self) -> int:
        return len(self.bounds) - 1

    def list_of(self, place: int) -> int:
        return bisect_right(self.bounds, place) - 1

    def span(self, number: int) -> range:
        return range(self.bounds[number], self.bounds[number + 1])


def levels_of(items: list[Item], trace: Trace, progress: Progress) -> list[Level]:
    """From the whole list down to single items."""
    levels = [Level(items, [0, len(items)])]
    while levels[-1].lists < len(items):
        progress.check()
        bounds = levels[-1].bounds
        middles = ((start + stop + 1) // 2 for start, stop in pairwise(bounds))
        levels.append(Level(items, sorted({*bounds, *middles})))

    comparisons = trace.steps("compare")
    for call in paced(trace.calls(), progress):
        if call.function == "merge" and call.parent and call.last != NEVER:
            level, start = levels[call.depth - 2], call.parent.arguments["items"][0].place
            first, stop = (bisect_right(comparisons, step) for step in (call.first, call.last))
            for offset, item in enumerate(call.result):
                # Each comparison places one item at the next step, and the rest come at the end.
                compared = first + offset < stop
                step = comparisons[first + offset] + 1 if compared else call.last
                level.items[start + offset], level.filled_at[start + offset] = item, step
    return levels
