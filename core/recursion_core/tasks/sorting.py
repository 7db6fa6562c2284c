"""Fill in the merge tree."""

from collections import defaultdict

from recursion_core.sorting.demo import MergesortDemo
from recursion_core.tasks.task import Blank, Chance, Kind, Merges, Task, code_of
from recursion_core.tracing import Recording, Scene

_SIZES = range(3, 17)
_MOST_CHARACTERS = 100


def _merge_tree(recording: Recording[MergesortDemo], _: Chance | None) -> Task | None:
    demo, trace = recording.demo, recording.trace
    if len(demo.items) not in _SIZES:
        return None
    names = {item: demo.name_of(item) for item in demo.items}
    if len(names) * max(map(len, names.values())) > _MOST_CHARACTERS:
        return None
    splits, merges = defaultdict(list), defaultdict(list)
    calls = [call for call in trace.calls() if call.function == "mergesort"]
    for call in calls:
        items = call.arguments["items"]
        splits[call.depth].append((items[0].place, tuple(names[item] for item in items)))
        if len(items) > 1:
            merges[call.depth].append((items[0].place, tuple(names[item] for item in call.result)))
    rows = [splits[d] for d in sorted(splits)] + [merges[d] for d in sorted(merges, reverse=True)]
    comparisons = len(trace.steps("compare"))
    by = f" by {demo.input.column}" if any(demo.input.details) else ""
    return Task(
        title="Fill in the merge tree",
        statement=(
            f"Sort the top row{by} with mergesort. Split each list in two, giving the left half "
            "any extra item, until single items remain. Then merge: compare the first items of "
            "the two halves and take the smaller, or the left one on a tie. When one half is "
            "used up, the rest follows without a comparison."
        ),
        figures=(Merges(rows),),
        code=code_of(recording),
        blanks=(
            Blank("Comparisons of two items, in all:", str(comparisons)),
            Blank("Calls of mergesort, the first included:", str(len(calls))),
        ),
        effort=comparisons,
        goal=f"sort [{', '.join(names.values())}]{by}, keeping equal items in their order",
    )


def _other_items(recording: Recording[MergesortDemo], chance: Chance) -> Scene:
    """Numbers are drawn afresh, with as many ties. Words and records are shuffled."""
    demo = recording.demo
    if any(demo.input.details) or isinstance(demo.input.keys[0], str):
        return recording.scene.but(seed=chance.between(1, 10**6))
    numbers = chance.shuffled(range(1, 60))
    items = chance.shuffled(str(numbers[item.rank]) for item in demo.items)
    return Scene(demo.name, {"items": " ".join(items)})


KINDS = (Kind("merge-tree", ("mergesort",), _merge_tree, _other_items),)
