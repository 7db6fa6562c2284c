"""A recorded program as a `Trace`, and what is known at each of its steps.

A generator is one call, however often it resumes. Each stay of a call on the stack is a *visit*.
"""

from array import array
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from operator import attrgetter
from typing import Any

from recursion_core.programs.child.protocol import GLOBALS, UNSET
from recursion_core.programs.outline import Outline
from recursion_core.programs.stored import End, Function, Log, Place, Printed, Stroke
from recursion_core.programs.values import Heap, Thing, Value, frozen
from recursion_core.tracing.listing import Listing
from recursion_core.tracing.questions import Question
from recursion_core.tracing.sites import Event, Site
from recursion_core.tracing.trace import NEVER, NO_CALL, Call, Frame, Snapshot, Trace

_step_of = attrgetter("step")


class ProgramTrace(Trace):
    """Filled in by replay.py. The kinds of its steps are `StepKind` in stored.py, and "end"."""

    def __init__(
        self, sites: Sequence[Site], listing: Listing, outline: Outline, log: Log, end: End
    ) -> None:
        super().__init__(sites, listing, {f.name: f.parameters for f in log.functions})
        self.outline, self.log, self.end = outline, log, end
        self.stream = memoryview(log.stream).cast("i")
        self.heap = Heap(log, self.stream)
        self.output: Sequence[Printed] = log.output
        self.strokes: Sequence[Stroke] = log.strokes
        # One entry a step. `step_log` is where its record stands in the stream.
        self.step_visit = array("i")
        self.step_row = array("i")
        # One entry a visit.
        self.visit_parent = array("i")
        self.visit_first = array("i")
        self.visit_depth = array("i")
        self.visit_caller_row = array("i")
        self.late_rows: dict[int, list[tuple[int, int]]] = {}  # Steps and rows, by visit.
        # One entry a call.
        self.call_next = array("i")  # Its next sibling.
        self.call_child = array("i")  # Its first child.
        self.call_oldest = array("i")  # When the oldest object that it changed was first seen.

    def __getitem__(self, step: int) -> "Moment":
        return Moment(self, range(len(self))[step])

    def snapshot(self, step: int, asked: Question | None = None) -> "Moment":
        return Moment(self, step, asked)

    def landmarks(self) -> Iterator["Moment"]:
        """Two programs may be written differently, and still do the same."""
        printing = {piece.step for piece in self.output}
        for step, site in enumerate(self.step_site):
            if self.sites[site].event is not Event.STEP or step in printing:
                yield Moment(self, step)

    def place_at(self, step: int) -> Place:
        """Not for the last step."""
        return self.log.sites[self.step_site[step]]

    def kind_at(self, step: int) -> str:
        return self.sites[self.step_site[step]].kind

    def function_of(self, call: int) -> Function:
        return self.log.functions[self.place_at(self.call_first[call]).function]

    def value_at(self, step: int) -> Value:
        """What is returned, yielded or raised, or how a test came out."""
        site = self.sites[self.step_site[step]]
        if site.event is Event.RETURN or site.kind in ("raise", "receive"):
            return self.heap.value(self.stream[self.step_log[step] + 1], step)
        return {"true": True, "false": False}.get(site.kind)

    def variables_in(self, call: int, row: int, step: int) -> dict[str, Value]:
        names = self.function_of(call).variables
        cells = zip(names, self.stream[row : row + len(names)], strict=True)
        return {name: self.heap.value(cell, step) for name, cell in cells if cell != UNSET}

    def arguments_of(self, call: int) -> dict[str, Any]:
        first = self.call_first[call]
        found = self.variables_in(call, self.step_row[first], first)
        names = (name.lstrip("*") for name in self.function_of(call).parameters)
        return {name: found[name] for name in names if name in found}

    def children_of(self, call: int) -> list[Call]:
        found = []
        child = self.call_child[call] if call != NO_CALL else (0 if self.call_first else NO_CALL)
        while child != NO_CALL:
            found.append(Call(self, child))
            child = self.call_next[child]
        return found

    def is_recalled(self, call: Call) -> bool:
        """Whether a cache answered it, so that its code never ran."""
        return self.kind_at(call.first) == "recall"

    def was_resumed(self, call: Call) -> bool:
        """Whether it is a generator that paused before its end."""
        return call.last != NEVER and self.step_visit[call.last] != self.step_visit[call.first]

    def has_failed(self, call: Call) -> bool:
        """Whether an exception ends it. That is then its `result`."""
        return call.last != NEVER and self.kind_at(call.last) == "unwind"


class Moment(Snapshot):
    """Everything true just after one step of the user's program. All its values are `Value`s."""

    trace: ProgramTrace

    @property
    def depth(self) -> int:
        return self.trace.visit_depth[self.trace.step_visit[self.index]] if self.has_call else 0

    @cached_property
    def variables(self) -> dict[str, Any]:
        """Those of the top frame."""
        return next(self.frames()).changing if self.has_call else {}

    @cached_property
    def globals(self) -> dict[str, Value]:
        """The program's data: functions, classes and modules are left out."""
        if len(self.trace.log.values) <= ~GLOBALS:
            return {}
        return {
            name: value
            for name, value in Thing(self.trace.heap, ~GLOBALS, self.index).entries
            if isinstance(name, str) and not name.startswith("__")
            if not (isinstance(value, Thing) and value.kind == "code")
        }

    @property
    def printed(self) -> Sequence[Printed]:
        """What this step has added to the output."""
        output = self.trace.output
        start, stop = (bisect_right(output, self.index + n, key=_step_of) for n in (-1, 0))
        return output[start:stop]

    @property
    def strokes_drawn(self) -> int:
        """How many of `trace.strokes` have been made so far."""
        return bisect_right(self.trace.strokes, self.index, key=_step_of)

    def frames(self) -> Iterator["ProgramFrame"]:
        """From the top down. A frame's `variables` are all as they are now, even if it waits."""
        trace, site = self.trace, self.site
        visit, row, since = trace.step_visit[self.index], trace.step_row[self.index], self.index
        callee = NO_CALL
        while visit != NO_CALL:
            call = trace.step_call[trace.visit_first[visit]]
            late = trace.late_rows.get(visit, ())
            if (place := bisect_right(late, (self.index, NEVER))) and late[place - 1][0] >= since:
                row = late[place - 1][1]
            variables = trace.variables_in(call, row, self.index)
            yield ProgramFrame(Call(trace, call), site, variables, self.index, callee)
            callee, since = visit, trace.visit_first[visit]
            span = trace.log.spans[trace.stream[trace.step_log[since] + 1]]
            visit, row = trace.visit_parent[visit], trace.visit_caller_row[visit]
            line = span.line - 1 if span.line else None
            caller = trace.step_call[trace.visit_first[visit]] if visit != NO_CALL else call
            site = Site(Event.WAIT, "wait", trace.function_of(caller).name, line)

    def differs_from(self, other: Snapshot) -> bool:
        return not isinstance(other, Moment) or self._facts() != other._facts()

    def _facts(self) -> object:
        arguments = self.call.arguments.values() if self.event is Event.CALL else ()
        printed = "".join(piece.text for piece in self.printed)
        value = self.trace.result if self.event is Event.END else self.value
        return self.event, self.depth, frozen(value), [*map(frozen, arguments)], printed


class ProgramFrame(Frame, frozen=True):
    step: int
    callee: int  # The visit that it waits for, or NO_CALL for the top frame.

    @property
    def variables(self) -> dict[str, Any]:
        return self.changing
