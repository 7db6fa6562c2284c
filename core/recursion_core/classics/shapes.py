"""The shape of a recursion, named from the calls that it was seen to make."""

from collections import Counter
from itertools import islice

from msgspec import Struct

from recursion_core.progress import Progress, paced
from recursion_core.tracing import Call, Ending, Trace
from recursion_core.tracing.trace import NO_CALL
from recursion_core.words import counted

_NAMES = ("no", "linear", "binary", "ternary")


class Shape(Struct, frozen=True):
    widest: int  # The most calls that any one call made.
    loops: bool  # Some call made several from one line, so the data decides how many.
    cut_short: bool  # The run was stopped, so a call may have had more to make.

    @property
    def name(self) -> str:
        return "n-ary" if self.loops or self.widest >= len(_NAMES) else _NAMES[self.widest]

    @property
    def title(self) -> str:
        return f"{self.name.capitalize()} recursion"

    @property
    def evidence(self) -> str:
        if self.cut_short and not self.loops:
            return "until the run is stopped"
        if not self.widest:
            return "the first call is a base case"
        where = "a loop" if self.loops else "each call"
        return f"at most {counted(self.widest, 'call')} from {where}"


def shape_of(trace: Trace, progress: Progress) -> Shape:
    """For an algorithm of one function, in which every inner call is a recursive one."""
    made = Counter(paced(trace.call_parent, progress))
    del made[NO_CALL]
    widest = max(paced(made.values(), progress), default=0)
    branching = (Call(trace, index) for index in paced(made, progress) if made[index] > 1)
    loops = any(_loops(call, progress) for call in branching)
    return Shape(widest, loops, cut_short=trace.ending is not Ending.RESULT)


def _loops(call: Call, progress: Progress) -> bool:
    """Whether it made two calls from one place in its code."""
    places = set()
    for child in call.children:
        progress.check()
        caller = next(islice(call.trace[child.first].frames(), 1, None))
        if caller.site in places:
            return True
        places.add(caller.site)
    return False
