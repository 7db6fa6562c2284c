"""Holds a recording against copies that Python's own tracing hook takes from a plain run."""

import sys
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from enum import Enum

from recursion_core.tracing import Event

MOST_STEPS = 300


def copied(value, within=()):
    """Everything that a value holds, as nested tuples. Many objects have no `==` of their own."""
    if isinstance(value, str | bytes | int | float | range | Enum | None):
        return value
    if id(value) in within or callable(value):
        return type(value).__name__
    within = (*within, id(value))
    if isinstance(value, set | frozenset):
        parts = sorted(value, key=repr)
    elif isinstance(value, Mapping):
        parts = list(value.items())
    elif isinstance(value, list | tuple | deque | bytearray):
        parts = value
    else:
        slots = (name for kind in type(value).__mro__ for name in getattr(kind, "__slots__", ()))
        names = getattr(value, "__struct_fields__", None) or [
            *slots,
            *getattr(value, "__dict__", ()),
        ]
        parts = [(name, getattr(value, name, None)) for name in names]
    return type(value).__name__, *(copied(part, within) for part in parts)


class _Enough(BaseException):
    pass


def _plain_moments(trace, run, shared, most):
    """For each call and return: its value, its stack, and each line's outcome since the last."""
    namespace, moments, between, lines = {}, [], [], {}
    exec(compile(trace.listing.text, "<plain>", "exec"), namespace)
    watches = {watch for site in trace.sites for watch in site.watches}

    def is_listed(frame):
        return frame.f_code.co_filename == "<plain>" and frame.f_code.co_name in trace.parameters

    def variables(frame, expressions=()):
        found = {name: value for name, value in frame.f_locals.items() if name not in shared}
        found |= {text: eval(text, namespace | dict(frame.f_locals)) for text in expressions}
        return {name: copied(value) for name, value in found.items()}

    def hook(frame, event, value):
        if not is_listed(frame):
            return None
        top = variables(frame, watches)
        between.append((lines.get(frame), top))
        lines[frame] = frame.f_lineno - 1
        if event in ("call", "return"):
            stack = [top]
            while frame := frame.f_back:
                if is_listed(frame):
                    stack.append(variables(frame))
            moments.append((copied(value), stack, between[:]))
            between.clear()
            if len(moments) == most:
                raise _Enough
        return hook

    usual = sys.gettrace()
    sys.settrace(hook)
    try:
        with suppress(_Enough):
            run(lambda function: namespace[function.__name__])
    finally:
        sys.settrace(usual)
    return moments


def check_against_a_plain_run(trace, run, shared=()):
    """Every variable at the first MOST_STEPS steps is as it was then, in every frame."""
    steps = [trace[step] for step in range(1, min(len(trace) - 1, MOST_STEPS))]
    while steps and steps[-1].event is Event.STEP:
        steps.pop()
    most = sum(now.event is not Event.STEP for now in steps)
    moments = deque(_plain_moments(trace, run, shared, most))
    assert len(moments) == most
    for now in steps:
        top = {name: copied(value) for name, value in now.variables.items()}
        hint = f"step {now.index} shows what was not so. Should a variable be declared shared?"
        if now.event is Event.STEP:
            after_its_line = [then for line, then in moments[0][2] if line == now.site.line]
            assert top in after_its_line, hint
            continue
        value, stack, _ = moments.popleft()
        assert copied(now.value) == value, f"The result at {hint}"
        assert top == stack[0], hint
        for frame, then in zip(now.frames(), stack, strict=True):
            for name, value in frame.variables.items():
                assert copied(value) == then[name], f"{name} at {hint}"
