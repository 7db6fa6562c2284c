import random
from itertools import combinations

import pytest

from recursion_core.lessons.demos import record_scene
from recursion_core.progress import Progress
from recursion_core.sorting.items import Item, count_reversed, in_reversed_pairs, reversed_pairs
from recursion_core.sorting.levels import levels_of
from recursion_core.tracing import Scene


@pytest.mark.parametrize("size", [2, 3, 7, 8, 21])
def test_every_level_holds_the_input_in_sorted_lists(size):
    recording = record_scene(Scene("mergesort", {"preset": "random", "size": size}))
    items, trace = recording.demo.items, recording.trace
    levels = levels_of(items, trace, Progress())
    assert len(levels) == recording.demo.levels + 1
    for level in levels:
        for span in map(level.span, range(level.lists)):
            assert [level.items[p] for p in span] == sorted(items[p] for p in span)
        for item, step in zip(level.items, level.filled_at, strict=True):
            if trace[step].kind == "merged":
                assert item in trace[step].value[len(trace[step]["out"]) :]
            elif step:
                assert trace[step]["out"][-1] == item


def test_reversed_pairs_are_those_that_brute_force_finds():
    chance = random.Random(0)
    for _ in range(200):
        items = [Item(chance.randrange(3), place) for place in chance.sample(range(8), 8)]
        items.sort(key=lambda item: item.rank)
        pairs = [
            (i, j)
            for (i, a), (j, b) in combinations(enumerate(items), 2)
            if a.rank == b.rank and a.place > b.place
        ]
        assert list(reversed_pairs(items)) == pairs
        assert count_reversed(items) == len(pairs)
        assert in_reversed_pairs(items) == {items[i] for pair in pairs for i in pair}


def test_the_verdict_counts_every_reversed_pair():
    recording = record_scene(Scene("mergesort", {"items": "2 1 2 3 1 2 3 4"}, "strict"))
    assert "5 pairs of equal items are reversed" in recording.caption(recording.trace[-1]).text
