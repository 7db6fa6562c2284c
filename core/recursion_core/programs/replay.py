"""Reads a log from end to end, checking it and indexing it as a trace."""

from collections.abc import Sequence
from itertools import pairwise

from recursion_core.programs.child.protocol import (
    ENTERING,
    FIRST_STEP,
    GLOBALS,
    LATE,
    LEAVING,
    MOST_ITEMS,
    MOST_STEPS,
    SPLICE,
)
from recursion_core.programs.outline import Outline
from recursion_core.programs.stored import TAGS, Log, Place, Printed, Stroke, damaged
from recursion_core.programs.trace import ProgramTrace
from recursion_core.progress import Progress, paced
from recursion_core.tracing.listing import Listing
from recursion_core.tracing.sites import Event, Site
from recursion_core.tracing.trace import NEVER, NO_CALL, Ending

_ENDINGS = {"steps": Ending.STEP_LIMIT, "overflow": Ending.OVERFLOW}
_PLAIN, _VALUED, _CALLS, _RESUMES, _ENDS, _PAUSES = range(6)
_ACTIONS = {"resume": _RESUMES, "yield": _PAUSES, "raise": _VALUED, "receive": _VALUED}
_LONGEST_ENTRY = 6 * MOST_ITEMS  # Of characters, each of which may have been escaped.
_NUMBERS_BETWEEN_CHECKS = 4_000


def replay(log: Log, outline: Outline, progress: Progress) -> ProgramTrace:
    """Raises InputError unless every step of the result can be shown."""
    try:
        trace = _empty_trace(log, outline)
        _check_tables(trace, progress)
        _read_stream(trace, progress)
        _check_order(log.output, trace, progress)
        _check_order(log.strokes, trace, progress)
    except (LookupError, OverflowError, TypeError, ValueError) as error:
        raise damaged("its steps do not fit together") from error
    trace.ending = _ENDINGS.get(trace.end.ending) or Ending(trace.end.ending)
    trace.result = trace.heap.value(trace.end.value, len(trace) - 1) if log.values else None
    return trace


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _empty_trace(log: Log, outline: Outline) -> ProgramTrace:
    if (end := log.end) is None:
        raise ValueError

    def line(number: int) -> int | None:
        return number - 1 if 0 < number <= len(outline.lines) else None

    def site(place: Place) -> Site:
        event = Event.START if place.kind == "start" else Event.STEP
        if place.kind in ENTERING + LEAVING:
            event = Event.CALL if place.kind in ENTERING else Event.RETURN
        name = log.functions[place.function].name if place.function >= 0 else ""
        definition = outline.definition_at(place.line) if event is Event.CALL else None
        return Site(event, place.kind, name, line(definition.lineno if definition else place.line))

    sites = [*map(site, log.sites), Site(Event.START, "start")]
    sites.append(Site(Event.END, "end", line=line(end.line)))
    spans = {f.name: range(f.lineno - 1, f.end_lineno or f.lineno) for f in outline.definitions}
    lines = tuple(text.expandtabs(4) for text in outline.lines)
    listing = Listing(lines, spans, {number + 1: number for number in range(len(lines))})
    return ProgramTrace(sites, listing, outline, log, end)


def _check_tables(trace: ProgramTrace, progress: Progress) -> None:
    log, stream = trace.log, trace.stream
    for index, entry in paced(enumerate(log.values), progress):
        if type(entry) is int:
            _require(0 <= entry < len(log.shapes))
        elif type(entry) is tuple:
            _require(entry[0] in TAGS and len(entry[1]) <= _LONGEST_ENTRY)
            trace.heap.value(~index, 0)
    _require(len(log.values) <= ~GLOBALS or type(log.values[~GLOBALS]) is int)
    _require(trace.end.value >= -max(len(log.values), 1))
    _require(all(max(s.line, s.end_line) <= len(trace.outline.lines) for s in log.spans))
    for start in range(0, len(stream), 50_000):  # Only a reference is ever negative.
        progress.check()
        _require(min(stream[start : start + 50_000]) >= -len(log.values))


def _check_order(acts: Sequence[Printed | Stroke], trace: ProgramTrace, progress: Progress) -> None:
    _require(all(each.call < len(trace.call_first) for each in paced(acts, progress)))
    _require(all(a.step <= b.step for a, b in paced(pairwise(acts), progress)))


def _action(kind: str) -> int:
    return _ACTIONS.get(kind, _CALLS if kind in ENTERING else _ENDS if kind in LEAVING else _PLAIN)


def _read_stream(trace: ProgramTrace, progress: Progress) -> None:
    """One loop, since it may run a million times."""
    log, stream, heap = trace.log, trace.stream, trace.heap
    widths = [len(function.variables) for function in log.functions] + [0]
    meanings = {
        FIRST_STEP + 2 * site + has_row: (site, has_row, _action(each.kind), each.function)
        for site, each in enumerate(log.sites)
        for has_row in (0, 1)
    }
    add_site, add_call = trace.step_site.append, trace.step_call.append
    add_visit, add_row = trace.step_visit.append, trace.step_row.append
    add_place, oldest = trace.step_log.append, trace.call_oldest
    call = visit = function = NO_CALL  # Of the top frame.
    row = step = place = next_check = 0
    waiting: list[list[int]] = []
    last_child: dict[int, int] = {}
    size = len(stream)
    while place < size:
        if place >= next_check:
            progress.check()
            _require(step <= MOST_STEPS)
            next_check = place + _NUMBERS_BETWEEN_CHECKS
        code, record = stream[place], place
        if code < FIRST_STEP:
            if code == SPLICE:
                reference, length, start, removed, added = stream[place + 1 : place + 6]
                _require(reference < 0 <= min(length, start, removed, added))
                if call != NO_CALL and reference != GLOBALS:
                    oldest[call] = min(oldest[call], heap.born[~reference])
                heap.add_splice(~reference, step, place)
                place += 6 + added
                continue
            depth = stream[place + 1]
            _require(code == LATE and depth >= 0)
            if depth == len(waiting):
                row = place + 2
                place += 2 + widths[function]
            else:
                frame = waiting[depth]
                frame[3] = place + 2
                trace.late_rows.setdefault(frame[1], []).append((step, place + 2))
                place += 2 + widths[frame[2]]
            continue

        site, has_row, action, owner = meanings[code]
        if action in (_CALLS, _RESUMES):
            span, entered = stream[place + 1], stream[place + 2]
            _require(has_row and owner >= 0 and entered >= 0 and 0 <= span < len(log.spans))
            waiting.append([call, visit, function, row])
            if action == _CALLS:
                _require(entered == len(trace.call_first))
                _add_call(trace, call, step, last_child)
            else:
                _require(trace.place_at(trace.call_first[entered]).function == owner)
            trace.visit_parent.append(visit)
            trace.visit_caller_row.append(row)
            trace.visit_depth.append(len(waiting))
            trace.visit_first.append(step)
            call, visit, function = entered, len(trace.visit_first) - 1, owner
            place += 3
        elif owner != function:
            raise ValueError
        else:
            place += 1 if action == _PLAIN else 2
        if has_row:
            row = place
            place += widths[function]
        add_site(site)
        add_call(call)
        add_visit(visit)
        add_row(row)
        add_place(record)
        if action >= _ENDS:
            if action == _ENDS:
                trace.call_last[call] = step
            changed = oldest[call]
            call, visit, function, row = waiting.pop()
            if call != NO_CALL and changed < oldest[call]:
                oldest[call] = changed
        step += 1

    _require(place == size)
    start, end = len(log.sites), len(log.sites) + 1
    closing = [end] if step else [start, end]  # With no steps, it failed while it was loading.
    for site in closing:
        add_site(site)
        add_call(call)
        add_visit(visit)
        add_row(row)
        add_place(0)
    _require(trace.kind_at(0) == "start")


def _add_call(trace: ProgramTrace, parent: int, step: int, last_child: dict[int, int]) -> None:
    index = len(trace.call_first)
    if parent in last_child:
        trace.call_next[last_child[parent]] = index
    elif parent != NO_CALL:
        trace.call_child[parent] = index
    last_child[parent] = index
    trace.call_parent.append(parent)
    trace.call_depth.append(1 if parent == NO_CALL else trace.call_depth[parent] + 1)
    trace.call_first.append(step)
    trace.call_last.append(NEVER)
    trace.call_next.append(NO_CALL)
    trace.call_child.append(NO_CALL)
    trace.call_oldest.append(NEVER)
