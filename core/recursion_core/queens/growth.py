"""Count mode as a demo: how the number of solutions grows with the board."""

from collections.abc import Callable, Iterable
from typing import Any

from recursion_core.progress import Progress
from recursion_core.queens.counting import check_countable, count_solutions
from recursion_core.tracing import (
    Algorithm,
    Caption,
    Choice,
    Counts,
    Demo,
    Event,
    Options,
    Question,
    Snapshot,
    Tone,
    Trace,
    Traced,
)
from recursion_core.words import counted

_LEAP = 4  # Predict asks whether the next count is more than this many times the last.
_already_counted: dict[int, int] = {}  # So that going from 17 to 18 counts only 18.


def growth(largest: int, count_solutions: Callable[[int], int]) -> list[int]:
    counts: list[int] = []
    for size in range(1, largest + 1):
        count = count_solutions(size)
        counts.append(count)  # step: counted
    return counts


class GrowthOptions(Options, frozen=True):
    size: int = 12


class GrowthDemo(Demo[GrowthOptions]):
    name = "queens-count"
    options_type = GrowthOptions
    algorithm = Algorithm((growth,), shared=("count_solutions",))
    milestone_kinds = ("counted",)

    def prepare(self, progress: Progress) -> None:
        self.size = self.options.size
        check_countable(self.size)
        self.title = f"Solutions up to N = {self.size}"
        for size in range(1, self.size + 1):
            if size not in _already_counted:
                _already_counted[size] = count_solutions(size, progress)

    def run(self, traced: Traced) -> list[int]:
        return traced(growth)(self.size, _already_counted.__getitem__)

    def counts_at(self, now: Snapshot) -> list[int]:
        """The counts so far, for N = 1, 2 and so on."""
        latest = now.latest("counted")
        return latest["counts"] if latest else []

    def introduction(self) -> str:
        return f"Count the solutions for every N up to {self.size}, without drawing them."

    def caption(self, now: Snapshot) -> Caption:
        if now.event is Event.CALL:
            return Caption("Each count is a whole backtracking search, compiled to run quickly.")
        if now.event is Event.RETURN:
            return Caption("On a logarithmic scale, a straight climb would be exponential growth.")
        return Caption(_comparison(now["counts"]), Tone.DONE if now["count"] else Tone.FINISHED)

    def verdict(self, result: list[int]) -> Caption:
        return Caption(_comparison(result), Tone.DONE if result[-1] else Tone.FINISHED)

    def counters(self, counts: Counts) -> list[str]:
        return [f"{counted(counts.count('counted'), 'size')} counted"]

    def show(self, name: str, value: Any) -> str | None:
        return None if name == "counts" else super().show(name, value)

    def question_steps(self, trace: Trace) -> Iterable[int]:
        return trace.steps("counted")[3:-1]  # From N = 4, after which no count is zero.

    def question(self, now: Snapshot) -> Question:
        then = now.trace[now.index + 1]
        labels = ("Fewer", f"Up to {_LEAP} times as many", f"Over {_LEAP} times as many")
        choices = tuple(map(Choice, labels))
        answer = choices[(then["count"] >= now["count"]) + (then["count"] > _LEAP * now["count"])]
        prompt = (
            f"N = {now['size']} has {now['count']:,} solutions. How many has N = {then['size']}?"
        )
        return Question(prompt, choices, answer, _comparison(then["counts"]), then.index)


def _comparison(counts: list[int]) -> str:
    size, count = len(counts), counts[-1]
    fact = f"N = {size} has {counted(count, 'solution') if count else 'no solution'}"
    before = counts[-2] if size > 1 else 0
    if not before or not count:
        return f"{fact}."
    if count < before:
        return f"{fact}, fewer than the {before:,} of N = {size - 1}."
    return f"{fact}, {count / before:.1f} times as many as N = {size - 1}."
