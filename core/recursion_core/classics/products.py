"""What Karatsuba and Strassen share: a product made of smaller products, and its cost."""

from abc import abstractmethod
from bisect import bisect_right
from itertools import accumulate
from typing import ClassVar

from recursion_core.classics.classic import Classic
from recursion_core.progress import Progress, paced
from recursion_core.tracing import Call, Counts, Snapshot, Trace
from recursion_core.tracing.demo import OptionsT
from recursion_core.words import counted


class Product(Classic[OptionsT]):
    milestone_kinds = ("split", "combine")
    unit: ClassVar[str]  # What a base case multiplies.
    size_name: ClassVar[str]
    size_unit: ClassVar[str]
    schoolbook: int  # The multiplications that the schoolbook method needs.
    saves: bool  # False for the recursion that makes every product.

    def study(self, trace: Trace, progress: Progress) -> None:
        super().study(trace, progress)
        bases = (trace[step].call for step in paced(trace.steps("base"), progress))
        self._spent = list(accumulate(map(self.cost_of, bases), initial=0))
        self.total = self._spent[-1]

    def cost_of(self, base_case: Call) -> int:
        return 1

    def multiplications(self, counts: Counts) -> int:
        """Those made so far."""
        return self._spent[counts.count("base")]

    @classmethod
    @abstractmethod
    def growth(cls, progress: Progress) -> list[tuple[int, int, int]]:
        """For several sizes: the size, the multiplications measured, and the schoolbook's."""

    def counters(self, counts: Counts) -> list[str]:
        made = counted(self.multiplications(counts), "multiplication")
        return [made, f"schoolbook {self.schoolbook:,}"] if self.saves else [made]

    def whole_cost(self) -> str:
        """The multiplications of a whole run, beside the schoolbook's."""
        made = counted(self.total, "multiplication")
        if self.total == self.schoolbook:
            return f"{made}, just as in the schoolbook"
        return f"{made} for the schoolbook’s {self.schoolbook:,}"


def in_hand(now: Snapshot) -> Call:
    """The call whose working is on show: the innermost that has split, or else the first."""
    if not now.has_call:
        return Call(now.trace, 0)
    has_split = now.kind not in ("call", "base")
    return now.call if has_split else now.call.parent or now.call


def reached(call: Call, kind: str, now: Snapshot) -> Snapshot | None:
    """A call's own step of a kind, if it has come yet. It may have only one."""
    steps = now.trace.steps(kind)
    if kind == "split":
        place = bisect_right(steps, call.first)
    else:  # The other kinds come after all its inner calls.
        place = bisect_right(steps, min(call.last, now.index)) - 1
    if 0 <= place < len(steps) and steps[place] <= now.index:
        step = now.trace[steps[place]]
        return step if step.call == call else None
    return None


def place_of(call: Call) -> int:
    """Which of its parent's sub-products a call is."""
    assert call.parent
    return call.parent.children.index(call)
