"""Mergesort in words: captions, questions, mistakes and the check of the result."""

from array import array
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import Any

from recursion_core.errors import InputError
from recursion_core.items.reading import MAX_ITEMS, Items, read_items
from recursion_core.progress import Progress, paced
from recursion_core.sorting.items import (
    Item,
    count_reversed,
    first_out_of_order,
    in_reversed_pairs,
    ranked,
    tagged_labels,
)
from recursion_core.sorting.mergesort import merge, mergesort
from recursion_core.sorting.presets import Preset, generate
from recursion_core.tracing import (
    Algorithm,
    Call,
    Caption,
    Choice,
    Counts,
    Demo,
    Ending,
    Mistake,
    Options,
    Question,
    Scene,
    Snapshot,
    Tone,
    Trace,
    Traced,
)
from recursion_core.words import counted, listed, shortened

ALGORITHM = Algorithm((mergesort, merge))
_LONGEST_LIST = 44  # Characters. Two such lists must fit in a caption.


class SortOptions(Options, frozen=True):
    items: str = "5 2 4 7 1 3 2 6"  # As typed, or the text of a file.
    column: str | None = None  # What to sort a table by.
    preset: Preset | None = None  # If given, `size` items are generated and `items` is ignored.
    size: int = 8
    seed: int = 0  # For generated items. Any but 0 shuffles typed ones.


class MergesortDemo(Demo[SortOptions]):
    name = "mergesort"
    options_type = SortOptions
    title = "Mergesort"
    algorithm = ALGORITHM
    milestone_kinds = ("sorted",)
    mistakes = (
        Mistake("strict", "< for <=", "left[a] <= right[b]", "left[a] < right[b]"),
        Mistake("no-remainder", "Remainder not appended", "out + left[a:] + right[b:]", "out"),
        Mistake(
            "no-base-case",
            "No base case",
            "if len(items) <= 1:\n        return items  # step: base",
            "# The base case is missing.",
        ),
    )

    def prepare(self, progress: Progress) -> None:
        self.input = _read(self.options, progress)
        self.note = self.input.note
        self.items = ranked(self.input.keys, progress)
        self.labels = tagged_labels(self.input, progress)
        self.levels = (len(self.items) - 1).bit_length()  # Of merging.

    def run(self, traced: Traced) -> list[Item]:
        return traced(mergesort)(list(self.items))

    def study(self, trace: Trace, progress: Progress) -> None:
        comparisons = trace.steps("compare")
        self._comparisons_at = [array("i") for _ in range(self.levels)]
        for call in paced(trace.calls(), progress):
            if call.function == "merge":
                start, stop = (bisect_right(comparisons, s) for s in (call.first, call.last))
                self._comparisons_at[call.depth - 2].extend(comparisons[start:stop])
        if trace.ending is Ending.RESULT:
            self._verdict = self.judge_unrecorded(trace.result, progress)

    def unstable(self, items: Sequence[Item]) -> set[Item]:
        """Those of a sorted run that have changed places with an equal item."""
        return in_reversed_pairs(items) if self.mistake else set()

    def work_per_level(self, now: Snapshot) -> list[int]:
        """The comparisons so far on each level, the whole list's level first."""
        return [bisect_right(steps, now.index) for steps in self._comparisons_at]

    # Words

    def name_of(self, item: Item) -> str:
        label, detail = self.labels[item.place], self.input.details[item.place]
        return f"{shortened(detail, 20)} ({label})" if detail else label

    def show(self, name: str, value: Any) -> str | None:
        if isinstance(value, Item):
            return shortened(self.input.details[value.place], 12) or self.labels[value.place]
        return super().show(name, value)

    def _list(self, items: Sequence[Item]) -> str:
        text = self.show("", items) if len(items) <= 8 else None
        return text if text and len(text) <= _LONGEST_LIST else counted(len(items), "item")

    def _names(self, one: Item, other: Item) -> tuple[str, str]:
        """Two items that look alike are told apart by where they began."""
        a, b = self.name_of(one), self.name_of(other)
        if a != b:
            return a, b
        return f"{a} (item {one.place + 1:,})", f"{b} (item {other.place + 1:,})"

    def call_label(self, call: Call) -> str:
        return self._list(call.arguments["items"])

    def call_result(self, call: Call) -> str:
        text = self._list(call.result)
        return text if text.startswith("[") else f"{len(call.result):,} sorted"

    def introduction(self) -> str:
        what = counted(len(self.items), "record" if self.input.records else "item")
        by = f" by {shortened(self.input.column or '')}" if any(self.input.details) else ""
        return f"To sort {what}{by}: split the list in two, sort each half, and merge the halves."

    def caption(self, now: Snapshot) -> Caption:
        if now.site.function == "merge":
            return self._merging(now)
        items = now["items"]
        match now.kind:
            case "call":
                return Caption(f"Sort {self._side(now)}: {self._list(items)}.")
            case "base":
                only = self.name_of(items[0])
                return Caption(
                    f"Base case: {only} alone is already sorted, so it returns.", Tone.DONE
                )
            case "split":
                left, right = items[: now["middle"]], items[now["middle"] :]
                return Caption(f"Split into {self._list(left)} and {self._list(right)}.")
        return Caption(f"The call on {self._side(now)} returns {self._list(now.value)}.", Tone.DONE)

    def _side(self, now: Snapshot) -> str:
        parent = now.call.parent
        if parent is None:
            return "the whole list"
        return "the left half" if now.call.index == parent.index + 1 else "the right half"

    def _merging(self, now: Snapshot) -> Caption:
        left, right = now["left"], now["right"]
        match now.kind:
            case "call":
                return Caption(
                    f"Both halves are back: merge {self._list(left)} with {self._list(right)}."
                )
            case "compare":
                return Caption(self._comparison(now), Tone.LOOKING)
            case "take-left" | "take-right":
                taken, side = self.name_of(now["out"][-1]), now.kind.removeprefix("take-")
                return Caption(
                    f"{taken} joins the merged list, and the {side} half moves on.", Tone.DONE
                )
        rest = left[now["a"] :] + right[now["b"] :]
        empty = "left" if now["a"] == len(left) else "right"
        what = listed([self.name_of(item) for item in rest[:4]])
        if len(rest) > 4 or (len(rest) > 1 and len(what) > _LONGEST_LIST):
            what = f"the other {len(rest):,} items"
        if len(now.value) < len(left) + len(right):
            lost = "is lost" if len(rest) == 1 else "are lost"
            return Caption(f"The {empty} half is used up, and {what} {lost}.", Tone.CONFLICT)
        follows = "follows" if len(rest) == 1 else "follow"
        return Caption(
            f"The {empty} half is used up, so {what} {follows} without a comparison.", Tone.DONE
        )

    def _comparison(self, now: Snapshot) -> str:
        left, right = now["left"][now["a"]], now["right"][now["b"]]
        a, b = self._names(left, right)
        words = isinstance(self.input.keys[0], str)
        if left.rank == right.rank and now.value:
            return f"{a} and {b} tie, so {a} from the left goes next: equal items keep their order."
        if left.rank == right.rank:
            return f"{a} and {b} tie, so the test fails and {b} from the right jumps ahead."
        if now.value:
            relation = "comes before" if words else "is less than"
            return f"{a} {relation} {b}, so {a} from the left half goes next."
        relation = "comes after" if words else "is greater than"
        return f"{a} {relation} {b}, so {b} from the right half goes next."

    def verdict(self, result: list[Item]) -> Caption:
        return self._verdict  # `study` made it, where it can be cancelled.

    def judge_unrecorded(self, result: list[Item], progress: Progress) -> Caption:
        returned = set(paced(result, progress))
        if lost := [item for item in paced(self.items, progress) if item not in returned]:
            names = listed([self.name_of(item) for item in paced(lost, progress)], most=5)
            kept = f"{len(result):,} of {len(self.items):,} items"
            return Caption(f"Wrong: only {kept} came back, without {names}.", Tone.CONFLICT)
        if pair := first_out_of_order(paced(result, progress)):
            fault = "Sorted, but not stable" if pair[0].rank == pair[1].rank else "Not sorted"
            first, second = self._names(*pair)
            text = f"{first} now comes before {second}"
            if (pairs := count_reversed(paced(result, progress))) > 1:
                text = f"{pairs:,} pairs of equal items are reversed. For one, {text}"
            return Caption(f"{fault}: {text}.", Tone.CONFLICT)
        has_ties = len({item.rank for item in result}) < len(result)
        if self.mistake:
            why = "" if has_ties else ", where no two items are equal"
            return Caption(
                f"Sorted all the same: the mistake does not show on this input{why}.", Tone.DONE
            )
        if has_ties:
            return Caption("Sorted, and equal items have kept their order.", Tone.DONE)
        return Caption("Sorted: every item is in its place.", Tone.DONE)

    def overflow_cause(self, now: Snapshot) -> str:
        return f"because {self._list(now['items'])} is split again and again and never gets smaller"

    def counters(self, counts: Counts) -> list[str]:
        calls = counts.count("call", "mergesort")
        return [counted(counts.count("compare"), "comparison"), counted(calls, "call")]

    # Teaching

    def question_steps(self, trace: Trace) -> Iterable[int]:
        return (step - 1 for step in trace.steps("compare"))

    def question(self, now: Snapshot) -> Question:
        comparison = now.trace[now.index + 1]
        heads = comparison["left"][comparison["a"]], comparison["right"][comparison["b"]]
        left, right = map(Choice, self._names(*heads), heads)
        answer = left if comparison.value else right
        why = self._comparison(comparison)
        return Question("Which item goes next?", (left, right), answer, why, now.index + 2)

    def pairs(self) -> dict[str, tuple[Scene, Scene]]:
        def generated(preset: Preset) -> Scene:
            options = SortOptions(preset=preset, size=len(self.items), seed=self.options.seed)
            return self.scene(options, title=preset.capitalize())

        return {
            "Sorted against worst case": (generated(Preset.SORTED), generated(Preset.WORST_CASE)),
            "Sorted against reversed": (generated(Preset.SORTED), generated(Preset.REVERSED)),
        } | super().pairs()


def _read(options: SortOptions, progress: Progress) -> Items:
    if options.preset is None:
        items = read_items(options.items, options.column, progress=progress)
        if not options.seed:
            return items
        order = generate(Preset.RANDOM, len(items.keys), options.seed)
        progress.check()
        return items.in_order([number - 1 for number in order])
    if not 1 <= options.size <= MAX_ITEMS:
        raise InputError(
            f"The number of items must be from 1 to {MAX_ITEMS:,}, not {options.size:,}."
        )
    numbers = tuple(generate(options.preset, options.size, options.seed))
    progress.check()
    return Items(tuple(map(str, numbers)), numbers, ("",) * len(numbers))
