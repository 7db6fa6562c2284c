"""What the user's code finds around it: streams, caches, the recursion limit and `turtle`."""

import builtins
import functools
import io
import sys
from _thread import get_ident
from collections.abc import Callable
from types import FunctionType
from typing import Any

from recursion_core.programs.child.log import encodable
from recursion_core.programs.child.protocol import FILENAME, HIGHEST_DEPTH, MOST_OUTPUT
from recursion_core.programs.child.recorder import Recorder
from recursion_core.programs.child.turtle import make_module

_EAGER_PAGES = 500  # So many pieces of output are sent at once, in case the program then hangs.
_FRAMES_A_CALL = 4  # Comprehensions and caches use frames that are not counted as calls.
_SPARE_FRAMES = 200  # For the hook.


class Console:
    """Logs what is printed and typed, with the call that did it."""

    def __init__(self, recorder: Recorder, typed: str) -> None:
        self._recorder, self._thread = recorder, get_ident()
        self._room, self._pieces = MOST_OUTPUT, 0
        self.is_open = True
        sys.stdout = sys.__stdout__ = self._stream("out")  # type: ignore[misc]
        sys.stderr = sys.__stderr__ = self._stream("error")  # type: ignore[misc]
        sys.stdin = io.TextIOWrapper(io.BytesIO(typed.encode()), "utf-8")
        builtins.input = self._input

    def _stream(self, name: str) -> io.TextIOWrapper:
        write = functools.partial(self._write, name)

        class Sink(io.RawIOBase):
            def writable(self) -> bool:
                return True

            def write(self, data: Any) -> int:
                write(bytes(data[: 4 * MOST_OUTPUT + 4]).decode(errors="replace"))
                return len(data)

        sink: Any = Sink()
        return io.TextIOWrapper(sink, "utf-8", "backslashreplace", "\n", write_through=True)

    def _write(self, stream: str, text: str) -> None:
        if not (self.is_open and text):
            return
        log = self._recorder.log
        log.add("output", (log.steps, self._recorder.top.call, stream, text[: self._room]))
        self._room -= len(text)
        self._pieces += 1
        if self._room < 0:
            log.stop("output")
        if self._pieces < _EAGER_PAGES and get_ident() == self._thread:
            log.send()

    def _input(self, prompt: object = "", /) -> str:
        sys.stdout.write(str(prompt))
        if not (line := sys.stdin.readline()):
            raise EOFError("input() wants more lines than the Input holds")
        line = line.removesuffix("\n")
        self._write("typed", encodable(line) + "\n")
        return line


def show_cache_hits(recorder: Recorder) -> None:
    """A hit makes no frame, so `lru_cache`, which `cache` uses too, is wrapped."""
    lru_cache, thread = functools.lru_cache, get_ident()

    def watch(cached: Any) -> Any:
        function = cached.__wrapped__
        while not is_users(function) and hasattr(function, "__wrapped__"):
            function = function.__wrapped__
        if not is_users(function):
            return cached

        def through_cache(*arguments: Any, **keywords: Any) -> Any:
            misses = cached.cache_info().misses
            result = cached(*arguments, **keywords)
            if recorder.is_on and cached.cache_info().misses == misses and get_ident() == thread:
                hook = sys.gettrace()
                sys.settrace(None)
                named = _named(function, arguments, keywords)
                recorder.recall(function.__code__, named, result, sys._getframe(1))
                sys.settrace(hook)
            return result

        recorder.passes_through = through_cache.__code__
        vars(through_cache).update(cache_info=cached.cache_info, cache_clear=cached.cache_clear)
        vars(through_cache).update(vars(cached))
        return functools.update_wrapper(through_cache, cached.__wrapped__, updated=())

    def is_users(function: object) -> bool:
        return isinstance(function, FunctionType) and function.__code__.co_filename == FILENAME

    def watched_cache(maxsize: Any = 128, typed: bool = False) -> Any:
        made = lru_cache(maxsize, typed)
        return watch(made) if callable(maxsize) else lambda function: watch(made(function))

    functools.lru_cache = watched_cache


def _named(function: Any, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> dict[str, Any]:
    from inspect import signature  # It is slow to import, and few programs have a cache.

    bound = signature(function, follow_wrapped=False).bind(*arguments, **keywords)
    bound.apply_defaults()
    return bound.arguments


def count_depth_ourselves(recorder: Recorder) -> None:
    """Python's own limit is kept well above the program's, or it would stop the hook first."""
    set_real_limit = sys.setrecursionlimit
    asked = recorder.depth_limit

    def set_limit(limit: int, /) -> None:
        nonlocal asked
        if limit < 1:
            raise ValueError("recursion limit must be greater or equal than 1")
        asked, recorder.depth_limit = limit, min(limit, HIGHEST_DEPTH)
        set_real_limit(recorder.depth_limit * _FRAMES_A_CALL + _SPARE_FRAMES)

    set_limit(asked)
    sys.setrecursionlimit, sys.getrecursionlimit = set_limit, lambda: asked


def supply_turtle(recorder: Recorder, is_open: Callable[[], bool]) -> None:
    def draw(*stroke: object) -> None:
        if is_open():
            recorder.log.add("strokes", (recorder.log.steps, recorder.top.call, *stroke))

    sys.modules["turtle"] = make_module(draw)
