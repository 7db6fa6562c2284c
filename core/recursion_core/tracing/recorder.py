"""Runs a program, taking down every step or only counting them. Also where a run is cancelled."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Protocol, TypeVar, cast

from msgspec import Struct

from recursion_core.errors import Cancelled, InputError
from recursion_core.progress import Progress
from recursion_core.tracing.algorithm import Program
from recursion_core.tracing.instrument import HELPERS, Unrecordable, called_indirectly
from recursion_core.tracing.sites import END, START, Event
from recursion_core.tracing.trace import NEVER, NO_CALL, PAGE_STEPS, Ending, Trace, matches

STEP_LIMIT = 1_000_000
_STEPS_BETWEEN_CHECKS = 500  # Under a millisecond.

F = TypeVar("F", bound=Callable[..., Any])


class Traced(Protocol):
    def __call__(self, function: F, /) -> F:
        """The recorded twin of one of the algorithm's functions."""


Run = Callable[[Traced], Any]


class _Stop(Exception):
    def __init__(self, ending: Ending) -> None:
        self.ending = ending


def record(
    program: Program, run: Run, progress: Progress, depth_limit: int, step_limit: int = STEP_LIMIT
) -> Trace:
    trace = Trace(program.sites, program.listing, program.parameters)
    log: list[Any] = []  # The page that is being written.
    sites, parents, lasts = trace.step_site, trace.call_parent, trace.call_last
    current, depth, next_check = NO_CALL, 0, 0
    # These hooks run a million times a second, so every method is looked up once.
    add_site, add_call, add_place = sites.append, trace.step_call.append, trace.step_log.append

    def turn_page() -> None:
        if len(sites) // PAGE_STEPS > len(trace.pages):
            trace.pages.append(tuple(log))
            log.clear()

    def check() -> None:
        nonlocal next_check
        if len(sites) > step_limit:
            raise _Stop(Ending.STEP_LIMIT)
        turn_page()
        next_check = min(len(sites) + PAGE_STEPS, step_limit + 1)
        progress.report(f"Recording step {len(sites):,}")

    def step(site: int, *values: Any) -> Any:
        if len(sites) >= next_check:
            check()
        add_site(site)
        add_call(current)
        add_place(len(log))
        log.extend(values)
        return values[0]

    def enter(site: int, caller: tuple[Any, ...] | None, *arguments: Any) -> None:
        nonlocal current, depth
        if depth and not caller:
            raise Unrecordable(called_indirectly(program.sites[site].function))
        if depth == depth_limit:
            raise _Stop(Ending.OVERFLOW)
        if len(sites) >= next_check:
            check()
        depth += 1
        parents.append(current)
        trace.call_depth.append(depth)
        trace.call_first.append(len(sites))
        lasts.append(NEVER)
        trace.call_length.append(0)
        current = len(parents) - 1
        log.extend(caller or ())
        step(site, None, *arguments)

    def leave(site: int, *values: Any) -> Any:
        nonlocal current, depth
        result = step(site, *values)
        if type(result) is list:
            trace.call_length[current] = len(result)
        lasts[current] = len(sites) - 1
        current, depth = parents[current], depth - 1
        return result

    step(program.sites.index(START), None)
    try:
        trace.result = _execute(program, run, depth_limit, step, enter, leave)
    except _Stop as stop:
        trace.ending = stop.ending
    except (Cancelled, InputError, Unrecordable):
        raise
    except Exception as error:
        trace.ending, trace.result = Ending.EXCEPTION, error.with_traceback(None)
    next_check = NEVER
    turn_page()
    step(program.sites.index(END), None)
    trace.pages.append(tuple(log))
    return trace


class Tally(Struct, frozen=True):
    """The result of a run that was counted and not recorded, so has no step limit."""

    program: Program
    result: Any
    max_depth: int
    visits: list[int]  # Of each site.

    def count(self, kind: str | Event, function: str | None = None) -> int:
        sites = zip(self.program.sites, self.visits, strict=True)
        return sum(visits for site, visits in sites if matches(site, kind, function))


def tally(program: Program, run: Run, progress: Progress, depth_limit: int) -> Tally:
    visits = [0] * len(program.sites)
    depth = max_depth = 0

    def step(site: int, value: Any, *_: Any) -> Any:
        visits[site] += 1
        if not visits[site] % _STEPS_BETWEEN_CHECKS:
            progress.report(f"Running step {sum(visits):,}")
        return value

    def enter(site: int, *_: Any) -> None:
        nonlocal depth, max_depth
        depth += 1
        if depth > max_depth:
            max_depth = depth
            if depth > depth_limit:
                raise InputError(f"The stack overflows: more than {depth_limit:,} calls wait.")
        step(site, None)

    def leave(site: int, value: Any, *_: Any) -> Any:
        nonlocal depth
        depth -= 1
        return step(site, value)

    result = _execute(program, run, depth_limit, step, enter, leave)
    return Tally(program, result, max_depth, visits)


def _execute(program: Program, run: Run, depth_limit: int, *hooks: Callable[..., Any]) -> Any:
    names = dict(zip(("_step", "_enter", "_leave"), hooks, strict=True))
    namespace = program.namespace | names | HELPERS
    exec(program.code, namespace)  # Only ever the project's own source.

    def traced(function: F, /) -> F:
        return cast(F, namespace[function.__name__])

    try:
        with _room_for(depth_limit):
            return run(traced)
    finally:
        namespace.clear()  # Its functions refer back to it, which would keep the trace alive.


_limit_lock = threading.Lock()
_frames_wanted: list[int] = []
_USUAL_LIMIT = sys.getrecursionlimit()


@contextmanager
def _room_for(depth: int) -> Iterator[None]:
    """Raise Python's recursion limit, which all threads share, only while a run needs it."""
    frames = 2 * depth  # A call made in a comprehension takes two.
    with _limit_lock:
        _frames_wanted.append(frames)
        sys.setrecursionlimit(max(sys.getrecursionlimit(), _USUAL_LIMIT + frames))
    try:
        yield
    finally:
        with _limit_lock:
            _frames_wanted.remove(frames)
            sys.setrecursionlimit(_USUAL_LIMIT + max(_frames_wanted, default=0))
