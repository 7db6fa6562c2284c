"""Counts the calls and the depth of the same call at other sizes, recording nothing else."""

import sys
from types import CodeType, FrameType
from typing import Any

from recursion_core.programs.child.log import Log
from recursion_core.programs.child.protocol import FILENAME, MOST_DEPTH

_MOST_CALLS = 4_000  # For one size, unless the recorded run had more steps than that.


class _TooMany(BaseException):
    pass


def measure_growth(log: Log, program: CodeType, series: list[list[Any]]) -> None:
    """Each series lists its argument's place, and sizes with the call for each."""
    for place, calls in series:
        for size, call in calls:
            try:
                counted = _count(program, call, max(_MOST_CALLS, min(log.steps, 50_000)))
            except _TooMany:
                break
            except Exception:  # The function may not be meant for this size.
                continue
            log.add("growth", (place, size, *counted))
            log.send()


def _count(program: CodeType, call: str, most: int) -> tuple[int, int]:
    namespace = {"__name__": "program"}
    exec(program, namespace)  # Afresh, so that nothing is remembered from the last size.
    calls = depth = deepest = 0

    def enter(frame: FrameType, event: str, argument: Any) -> Any:
        nonlocal calls, depth, deepest
        code = frame.f_code
        if code.co_filename != FILENAME or (code.co_name[0] == "<" and code.co_name != "<lambda>"):
            return None
        calls += frame.f_trace is None  # A generator that resumes has one already.
        depth += 1
        deepest = max(deepest, depth)
        if depth > MOST_DEPTH:
            raise RecursionError
        if calls > most:
            raise _TooMany
        frame.f_trace_lines = False
        return leave

    def leave(frame: FrameType, event: str, argument: Any) -> Any:
        nonlocal depth
        depth -= event == "return"
        return leave

    sys.settrace(enter)
    try:
        eval(call, namespace)
    finally:
        sys.settrace(None)
    return calls, deepest
