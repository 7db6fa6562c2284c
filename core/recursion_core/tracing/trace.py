"""The steps of one run, and light views of any step or call in it.

Steps and calls live in typed columns, and their values in flat pages, because a million small
objects would cost memory and long pauses of the garbage collector.
"""

from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import Enum
from functools import cached_property
from itertools import compress, count
from typing import Any, Protocol

from msgspec import Struct

from recursion_core.progress import Progress
from recursion_core.tracing.listing import Listing
from recursion_core.tracing.questions import Question
from recursion_core.tracing.sites import Event, Page, Site

_SLICE = 10_000  # Steps that can be searched without keeping the window waiting.

PAGE_STEPS = 500  # Under a millisecond of recording.
NO_CALL = -1
NEVER = 2**31 - 1  # The step at which an unfinished call returns.


class Ending(Enum):
    RESULT = "result"
    STEP_LIMIT = "step limit"
    OVERFLOW = "stack overflow"
    EXCEPTION = "exception"
    # Only a user's own program can pass these limits.
    TIME = "time"
    MEMORY = "memory"
    OUTPUT = "output"


class Counts(Protocol):
    def count(self, kind: str | Event, function: str | None = None) -> int:
        """How many steps of a kind there have been, in one function or in all."""


def matches(site: Site, kind: str | Event, function: str | None) -> bool:
    return kind in (site.kind, site.event) and function in (None, site.function)


class Trace:
    """Plain data, which any recorder can fill in. The first step is a START, and the last an END.

    At `step_log`, a step's page holds its value and then what its site names. Just before that,
    a call that has a caller holds what the caller's WAIT site names, and then that site's number.
    """

    def __init__(
        self, sites: Sequence[Site], listing: Listing, parameters: Mapping[str, Sequence[str]]
    ) -> None:
        self.sites, self.listing = sites, listing
        self.parameters = parameters  # Of each function, those that are not logged included.
        self.ending = Ending.RESULT
        self.result: Any = None  # Or the exception, if the run ended in one.
        self.pages: list[Page] = []  # The values that each PAGE_STEPS steps logged.
        # One entry a step.
        self.step_site = array("H")  # So there are at most 65,536 sites.
        self.step_call = array("i")
        self.step_log = array("I")  # Where its value stands on its page; its variables follow.
        # One entry a call, in the order in which they were made.
        self.call_parent = array("i")
        self.call_depth = array("i")
        self.call_first = array("i")
        self.call_last = array("i")
        self.call_length = array("i")  # Of a list that it returns, which its caller may then grow.
        self._steps_of: dict[tuple[str | Event, str | None], Sequence[int]] = {
            (Event.CALL, None): self.call_first
        }

    def __len__(self) -> int:
        return len(self.step_site)

    def __getitem__(self, step: int) -> "Snapshot":
        return self.snapshot(range(len(self))[step])

    def snapshot(self, step: int, asked: Question | None = None) -> "Snapshot":
        return Snapshot(self, step, asked)

    def __iter__(self) -> Iterator["Snapshot"]:
        return map(self.snapshot, range(len(self)))

    def landmarks(self) -> Iterator["Snapshot"]:
        """The steps by which it is compared with another run."""
        return iter(self)

    def value_at(self, step: int) -> Any:
        value = self.pages[step // PAGE_STEPS][self.step_log[step]]
        if type(value) is list and self.call_last[call := self.step_call[step]] == step:
            return value[: self.call_length[call]]
        return value

    def logged_at(self, step: int) -> tuple[Page, int]:
        """A step's page, and where its variables begin there."""
        return self.pages[step // PAGE_STEPS], self.step_log[step] + 1

    def steps_where(self, wanted: Callable[[Site], bool]) -> Iterator[int]:
        """They are found as they are asked for, so that a long search can be `paced`."""
        is_wanted = [wanted(site) for site in self.sites].__getitem__
        for start in range(0, len(self), _SLICE):
            yield from compress(
                count(start), map(is_wanted, self.step_site[start : start + _SLICE])
            )

    def index_kinds(self, progress: Progress) -> None:
        """Find the steps of every kind in one pass, so that no paint has to."""
        found = {site.kind: array("i") for site in self.sites}
        add = [found[site.kind].append for site in self.sites]
        for start in range(0, len(self), _SLICE):
            progress.check()
            for step, site in enumerate(self.step_site[start : start + _SLICE], start):
                add[site](step)
        self._steps_of |= {(kind, None): steps for kind, steps in found.items()}

    def steps(self, kind: str | Event, function: str | None = None) -> Sequence[int]:
        """The numbers of all the steps of a kind, in order. Found once, then remembered."""
        key = kind, function
        if key not in self._steps_of:
            if function:  # Among those of the kind, which are far fewer than all.
                is_wanted = [matches(site, *key) for site in self.sites]
                found: Iterator[int] = (s for s in self.steps(kind) if is_wanted[self.step_site[s]])
            else:
                found = self.steps_where(lambda site: matches(site, *key))
            self._steps_of[key] = array("i", found)
        return self._steps_of[key]

    def calls(self) -> Iterator["Call"]:
        return (Call(self, index) for index in range(len(self.call_first)))

    def roots(self) -> list["Call"]:
        """The calls that no recorded call made. Most runs have one."""
        return self.children_of(NO_CALL)

    def children_of(self, call: int) -> list["Call"]:
        return self.siblings(call + 1, NEVER if call == NO_CALL else self.call_last[call])

    def arguments_of(self, call: int) -> dict[str, Any]:
        first = self.call_first[call]
        return self.sites[self.step_site[first]].variables(*self.logged_at(first), {})

    def siblings(self, index: int, before: int) -> list["Call"]:
        """Call number `index` and its later siblings, all of which start before a step."""
        found = []
        while index < len(self.call_first) and self.call_first[index] < before:
            found.append(Call(self, index))
            index = bisect_right(self.call_first, self.call_last[index], index)
        return found


class Call(Struct, frozen=True):
    """One call in a trace. It knows its future, so ask `returned_by` before showing it."""

    trace: Trace
    index: int

    @property
    def first(self) -> int:
        """The step at which it is made."""
        return self.trace.call_first[self.index]

    @property
    def last(self) -> int:
        """The step at which it returns, or `NEVER`."""
        return self.trace.call_last[self.index]

    @property
    def depth(self) -> int:
        """1 for the outermost call."""
        return self.trace.call_depth[self.index]

    @property
    def function(self) -> str:
        return self.trace.sites[self.trace.step_site[self.first]].function

    @property
    def arguments(self) -> dict[str, Any]:
        return self.trace.arguments_of(self.index)

    @property
    def result(self) -> Any:
        return self.trace[self.last].value

    @property
    def parent(self) -> "Call | None":
        index = self.trace.call_parent[self.index]
        return None if index == NO_CALL else Call(self.trace, index)

    @property
    def children(self) -> list["Call"]:
        return self.trace.children_of(self.index)

    def returned_by(self, step: int) -> bool:
        return self.last <= step

    def calls_inside(self, step: int = NEVER) -> int:
        """How many calls it has led to by a step, directly or not."""
        return max(0, bisect_right(self.trace.call_first, min(step, self.last)) - self.index - 1)


class Frame(Struct, frozen=True):
    """One entry of the call stack at one step."""

    call: Call
    site: Site  # Where it stands. For every frame but the top one, `site.text` is what it awaits.
    changing: dict[str, Any]  # Its locals, and any parameter that it assigns.

    @property
    def variables(self) -> dict[str, Any]:
        return self.call.arguments | self.changing


class Snapshot:
    """Everything true just after one step. It depends on the step's number alone."""

    predicting = False  # Predict is on, so what is shown now must not answer a later question.

    def __init__(self, trace: Trace, index: int, asked: Question | None = None) -> None:
        self.trace, self.index = trace, index
        self.asked = asked  # A question that waits here. Nothing shown may give its answer away.
        self.site = trace.sites[trace.step_site[index]]
        self.event, self.kind = self.site.event, self.site.kind

    @property
    def value(self) -> Any:
        """What a return returns, or how a marked test came out."""
        return self.trace.value_at(self.index)

    @property
    def has_call(self) -> bool:
        """False at the start, and at the end of a run that finished."""
        return self.trace.step_call[self.index] != NO_CALL

    @property
    def call(self) -> Call:
        """The call on top of the stack."""
        if not self.has_call:
            raise LookupError(f"no call is running at step {self.index}")
        return Call(self.trace, self.trace.step_call[self.index])

    @property
    def depth(self) -> int:
        return self.call.depth if self.has_call else 0

    def __getitem__(self, name: str) -> Any:
        """A variable of the top frame, or a watched expression."""
        return self.variables[name]

    @cached_property
    def variables(self) -> dict[str, Any]:
        if self.event is Event.END and self.index > 1:
            return self.trace[self.index - 1].variables
        if not self.has_call:
            return {}
        return next(self.frames()).variables | self.site.watched(*self.trace.logged_at(self.index))

    def differs_from(self, other: "Snapshot") -> bool:
        """Two steps differ by their kind and values, never by their line."""
        if (self.kind, self.depth, self.value) != (other.kind, other.depth, other.value):
            return True
        mine, theirs = (now.site.news(*now.trace.logged_at(now.index)) for now in (self, other))
        return any(mine[name] != theirs[name] for name in mine.keys() & theirs.keys())

    def frames(self) -> Iterator[Frame]:
        """The call stack from the top down. Frames are made as they are asked for."""
        if not self.has_call:
            return
        trace, call = self.trace, self.call
        if self.event is Event.END:  # The run was stopped: the stack is as the last step left it.
            before = trace[self.index - 1]
            yield from (f for f in before.frames() if not f.call.returned_by(self.index))
            return
        lengths: dict[int, int] = {}
        logged = self.site.variables(*trace.logged_at(self.index), lengths)
        yield Frame(call, self.site, {} if self.event is Event.CALL else logged)
        while parent := call.parent:
            # A call's step is preceded on its page by its caller's variables, then their site.
            page, end = trace.pages[call.first // PAGE_STEPS], trace.step_log[call.first] - 1
            site = trace.sites[page[end]]
            start = end - len(site.names) - len(site.growing)
            yield Frame(parent, site, site.variables(page, start, lengths))
            call = parent

    def count(self, kind: str | Event, function: str | None = None) -> int:
        return bisect_right(self.trace.steps(kind, function), self.index)

    def latest(self, kind: str | Event) -> "Snapshot | None":
        """The last step of a kind so far, which may be this one."""
        count = self.count(kind)
        return self.trace[self.trace.steps(kind)[count - 1]] if count else None
