"""Which functions are recursive, which calls are base cases, and which were worked out before."""

import ast
from array import array
from collections.abc import Hashable

from recursion_core.programs.child.protocol import NONE
from recursion_core.programs.outline import Loop
from recursion_core.programs.source import called_name, calls_in
from recursion_core.programs.trace import ProgramTrace
from recursion_core.programs.values import Thing, Value, text_of
from recursion_core.progress import Progress, paced
from recursion_core.tracing.trace import NEVER, NO_CALL, Call

_MOST_CELLS = 60  # Calls with larger arguments are not compared.
_MOST_OBJECTS = 50_000  # Looked into, in all. After that only calls on numbers are compared.
_MOST_CALLS = 100_000  # That are compared.
_LONGEST_BASE_CASE = 200  # Steps.


class Repeats:
    """A call repeats an earlier one that had finished, with equal arguments and the same result.

    One that returns nothing or changes its surroundings is done for its effect, so it never does.
    Nor does any call of a function that asks the very question that it is in the middle of, as a
    walk through a maze does: its answers depend on more than its arguments.
    """

    def __init__(self, trace: ProgramTrace, progress: Progress) -> None:
        self._trace = trace
        count = len(trace.call_first)
        self._names = [
            trace.sites[trace.step_site[s]].function for s in paced(trace.call_first, progress)
        ]
        self._reach = self._what_each_leads_to(progress)
        self.recursive = {name for name, reached in self._reach.items() if name in reached}
        self._original = array("i", [NO_CALL]) * count
        self._times = array("i", [1]) * count
        self.steps = array("i")  # At which a call that is a repeat is made, cache hits aside.
        self._budget = _MOST_OBJECTS
        self._memos: dict[int, bool] = {}
        for call, before in self._pairs(progress):
            original = self._original[before]
            self._original[call] = before if original == NO_CALL else original
            self._times[call] = self._times[before] + 1
            if trace.kind_at(trace.call_first[call]) == "call":
                self.steps.append(trace.call_first[call])
        self.is_complete = self._budget >= 0 and count <= _MOST_CALLS  # No repeat was missed.

    def _pairs(self, progress: Progress) -> list[tuple[int, int]]:
        """Each repeat, with the latest call that it repeats."""
        trace, pairs, stateful = self._trace, [], set()
        latest: dict[Hashable, tuple[int, Hashable]] = {}
        for call in paced(range(min(len(self._names), _MOST_CALLS)), progress):
            if (asked := self._question_and_answer(call)) is None:
                continue
            (question, answer), first = asked, trace.call_first[call]
            if question in latest:
                before, earlier_answer = latest[question]
                if trace.call_last[before] > first:
                    stateful.add(self._names[call])
                elif answer == earlier_answer:
                    if trace.call_oldest[call] < first:
                        continue
                    pairs.append((call, before))
            latest[question] = call, answer
        return [pair for pair in pairs if self._names[pair[0]] not in stateful]

    def repeat_of(self, call: Call) -> Call | None:
        """The first call that worked out the same thing."""
        original = self._original[call.index]
        return None if original == NO_CALL else Call(self._trace, original)

    def times(self, call: Call) -> int:
        """1 for the first time, 2 for the second…"""
        return self._times[call.index]

    def leads_back(self, callee: str, caller: str) -> bool:
        return caller in self._reach.get(callee, ())

    def is_base_case(self, call: Call) -> bool:
        """It returns without recursion, and not merely because a loop found nothing to try."""
        trace, name = self._trace, call.function
        if name not in self.recursive or call.last - call.first > _LONGEST_BASE_CASE:
            return False
        if trace.is_recalled(call) or trace.has_failed(call) or self.is_looked_up(call):
            return False
        if any(self.leads_back(child.function, name) for child in call.children):
            return False
        for step in range(call.first + 1, call.last):
            part = trace.outline.part_at(trace.place_at(step).line)
            if trace.step_call[step] == call.index and isinstance(part, Loop):
                names = map(called_name, calls_in(part))
                if trace.kind_at(step) != "false" and any(self.leads_back(n, name) for n in names):
                    return False
        return True

    def is_looked_up(self, call: Call) -> bool:
        """Whether it is a repeat that at once returns an entry of the program's own table."""
        if call.last == NEVER or call.calls_inside() or not self.repeat_of(call):
            return False
        place = self._trace.place_at(call.last)
        match self._trace.outline.part_at(place.line, place.column):
            case ast.Return(ast.Subscript(table)):
                before = self._trace.outline.part_at(self._trace.place_at(call.last - 1).line)
                tested = ast.unparse(getattr(before, "test", ast.Constant(0)))
                return f"in {ast.unparse(table)}" in tested or f"{ast.unparse(table)}[" in tested
        return False

    def _what_each_leads_to(self, progress: Progress) -> dict[str, set[str]]:
        trace, names = self._trace, self._names
        callees: dict[str, set[str]] = {name: set() for name in dict.fromkeys(names)}
        for definition in paced(trace.outline.definitions, progress):
            if definition.name in callees:
                written = (c for c in calls_in(definition) if isinstance(c.func, ast.Name))
                callees[definition.name] |= callees.keys() & map(called_name, written)
        for name, parent in paced(zip(names, trace.call_parent, strict=True), progress):
            if parent != NO_CALL:
                callees[names[parent]].add(name)
        reach = {}
        for name, direct in paced(callees.items(), progress):
            found, reach[name] = list(direct), set(direct)
            for each in found:
                found += callees[each] - reach[name]
                reach[name] |= callees[each]
        return reach

    def _question_and_answer(self, call: int) -> tuple[Hashable, Hashable] | None:
        trace = self._trace
        first, last = trace.call_first[call], trace.call_last[call]
        if last == NEVER or self._names[call] not in self.recursive:
            return None
        function, row = trace.function_of(call), trace.step_row[first]
        count = len(function.parameters)
        references = (*trace.stream[row : row + count], trace.stream[trace.step_log[last] + 1])
        if count and min(references) >= 0:
            return (function.line, references[:-1]), references[-1]
        if not count or references[-1] == NONE:
            return None
        result = trace.value_at(last)
        if trace.kind_at(last) == "unwind" or self._budget < 0:
            return None
        # A memo that is handed down is no part of the question.
        values = [trace.heap.value(each, first) for each in references[:-1]]
        asked = [each for each in values if not (isinstance(each, Thing) and self._is_memo(each))]
        question = references[:-1] if min(references[:-1]) >= 0 else self._contents(asked)
        answer = self._contents([result])
        return None if question is None or answer is None else ((function.line, question), answer)

    def _is_memo(self, table: Thing) -> bool:
        """A dict that only ever gains entries."""
        if table.kind == "dict" and table.identity not in self._memos:
            sizes = [table.at(step).length for step in table.changes[:20]]
            self._memos[table.identity] = len(sizes) > 1 and sizes == sorted(set(sizes))
        return self._memos.get(table.identity, False)

    def _contents(self, values: list[Value]) -> Hashable:
        found: list[Hashable] = []
        for value in values:
            if not isinstance(value, Thing):
                found.append((type(value).__name__, value))
                continue
            self._budget -= 1
            if len(values) + value.length > _MOST_CELLS or value.kind == "other":
                return None
            if value.kind == "code":
                found.append(text_of(value))
                continue
            found.append(
                (value.type_name, value.identity if value.kind == "object" else value.length)
            )
            values += value.items or [cell for entry in value.entries for cell in entry]
        return tuple(found)
