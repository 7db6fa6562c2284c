"""The expression that a frame is working out, with the results so far filled in."""

import ast
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct

from recursion_core.programs.outline import Outline, end_of, heading, start_of
from recursion_core.programs.source import called_name
from recursion_core.programs.trace import ProgramFrame, ProgramTrace
from recursion_core.programs.values import Value, text_of
from recursion_core.tracing.sites import Event
from recursion_core.tracing.trace import NO_CALL, Call
from recursion_core.words import one_line

_MOST_RESULTS = 20
_REPEATING = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


class Slot(Struct, frozen=True):
    """A call in the expression. Lines count from 0, as the listing's do; columns in characters."""

    line: int
    column: int
    end_line: int
    end_column: int
    call: Call
    has_result: bool  # If not, it is the one that is awaited.
    result: Value = None


class Working(Struct, frozen=True):
    line: int  # Where the expression begins, from 0.
    text: str  # "3 + fib(n - 2)", for `fib(n - 1) + fib(n - 2)`.
    slots: tuple[Slot, ...]  # From left to right. None lies within another.
    node: ast.expr


def working(frame: ProgramFrame) -> Working | None:
    """What a frame waits for; for the top frame, what it has just worked out from calls."""
    trace = frame.call.trace
    assert isinstance(trace, ProgramTrace)
    outline, is_top = trace.outline, frame.callee == NO_CALL
    if is_top and frame.site.event in (Event.CALL, Event.END):
        return None
    step = frame.step if is_top else trace.visit_first[frame.callee]
    visits = [*([] if is_top else [frame.callee]), *_visits_before(trace, step)]
    made = [(visit, node) for visit in visits if (node := _written_call(trace, visit))]
    line = frame.site.line
    inside = made[0][1] if made and (is_top or made[0][0] == frame.callee) else None
    whole = _expression(trace, frame, inside) if line is not None else None
    if whole is None or (is_top and not made):
        return None

    repeated = {
        n for loop in ast.walk(whole) if isinstance(loop, _REPEATING) for n in ast.walk(loop)
    }
    free, slots = set(ast.walk(whole)), {}
    for visit, node in made:
        is_awaited = visit == frame.callee
        call = Call(trace, trace.step_call[trace.visit_first[visit]])
        gave = call.returned_by(step) and not (trace.has_failed(call) or trace.was_resumed(call))
        if node not in free or not (is_awaited or (gave and node not in repeated)):
            continue
        if is_awaited and any(other is not node and other in ast.walk(node) for _, other in made):
            continue  # The results among its arguments say more.
        free -= set(ast.walk(node))
        start, end = start_of(node), end_of(node)
        where = start[0] - 1, outline.column(start), end[0] - 1, outline.column(end)
        slots[node] = Slot(*where, call, not is_awaited, None if is_awaited else call.result)
    if is_top and not slots:
        return None
    slots = dict(sorted(slots.items(), key=lambda item: start_of(item[0])))
    filled = {node: _operand(slot.result) for node, slot in slots.items() if slot.has_result}
    text = filled_in(outline, whole, filled)
    return Working(whole.lineno - 1, text, tuple(slots.values()), whole)


def _operand(value: Value) -> str:
    text = text_of(value, 24)
    return f"({text})" if text.startswith("-") else text


def filled_in(outline: Outline, whole: ast.expr, texts: Mapping[Any, str]) -> str:
    """An expression on one line, with other text for some of its parts."""
    pieces, position = list[str](), start_of(whole)
    for node in sorted(texts, key=start_of):
        pieces += outline.between(position, start_of(node)), texts[node]
        position = end_of(node)
    text = "".join([*pieces, outline.between(position, end_of(whole))])
    return one_line(text) if "\n" in text else text


def _visits_before(trace: ProgramTrace, step: int) -> Iterator[int]:
    """Those that the same statement has already made, the latest first."""
    depth = trace.visit_depth[trace.step_visit[step]]
    depth += trace.sites[trace.step_site[step]].event is not Event.CALL
    for _ in range(_MOST_RESULTS):
        visit = trace.step_visit[step - 1]
        if visit == NO_CALL or trace.visit_depth[visit] != depth:
            return
        yield visit
        step = trace.visit_first[visit]


def _written_call(trace: ProgramTrace, visit: int) -> ast.Call | None:
    """The call in the source whose value is this visit's result. `sorted(key=f)` is not f's."""
    first, outline = trace.visit_first[visit], trace.outline
    span = trace.log.spans[trace.stream[trace.step_log[first] + 1]]
    node = outline.calls.get((span.end_line, span.end_column))
    if node is None or not span.is_direct or trace.kind_at(first) == "resume":
        return None
    function, name = trace.function_of(trace.step_call[first]).name, called_name(node)
    if name == function:
        return node
    is_special = function.startswith("__")
    return node if name in outline.defined | outline.named_lambdas and not is_special else None


def _expression(trace: ProgramTrace, frame: ProgramFrame, call: ast.Call | None) -> ast.expr | None:
    outline = trace.outline
    line, column = start_of(call) if call else ((frame.site.line or 0) + 1, 0)
    if frame.call.function == "<lambda>":
        around = [each.body for each in outline.lambdas if call and call in ast.walk(each.body)]
        return around[-1] if around else None
    part = outline.part_at(line, column)
    expressions = [node for node in heading(part) if isinstance(node, ast.expr)] if part else []
    if call:
        found = next((each for each in expressions if call in ast.walk(each)), None)
    else:
        found = getattr(part, "value", None) or getattr(part, "iter", getattr(part, "test", None))
    return found
