"""The shape of a recursion, named from the calls that it was seen to make."""

from collections import Counter
from dataclasses import dataclass
from itertools import islice

from recursion_core.progress import Progress
from recursion_core.tracing import Call, Trace
from recursion_core.tracing.trace import NO_CALL
from recursion_core.words import counted

_NAMES = ("no", "linear", "binary", "ternary")


@dataclass(frozen=True)
class Shape:
    widest: int  # The most calls that any one call made.
    loops: bool  # Some call made several from one line, so the data decides how many.

    @property
    def name(self) -> str:
        return "n-ary" if self.loops or self.widest >= len(_NAMES) else _NAMES[self.widest]

    @property
    def evidence(self) -> str:
        if not self.widest:
            return "the first call is a base case"
        where = "a loop" if self.loops else "each call"
        return f"at most {counted(self.widest, 'call')} from {where}"


def shape_of(trace: Trace, progress: Progress) -> Shape:
    """For an algorithm of one function, in which every inner call is a recursive one."""
    made = Counter(trace.call_parent)
    del made[NO_CALL]
    for index, count in made.items():
        if count > 1:
            progress.check()
            if _loops(Call(trace, index)):
                return Shape(max(made.values()), loops=True)
    return Shape(max(made.values(), default=0), loops=False)


def _loops(call: Call) -> bool:
    children = call.children
    callers = (next(islice(call.trace[child.first].frames(), 1, None)) for child in children)
    return len({frame.site for frame in callers}) < len(children)
