"""The `sys.settrace` hook.

Python reports a line before it runs. A step is logged once the statement is over instead, so that
its effect can be seen and told. Comprehensions and class bodies are parts of their statement,
which makes the steps nearly the same in every version of Python.
"""

import sys
from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from opcode import opname
from types import CodeType, FrameType
from typing import Any

from recursion_core.programs.child.heap import Heap, Watched
from recursion_core.programs.child.log import Log
from recursion_core.programs.child.protocol import FILENAME, FIRST_STEP, LATE, MOST_DEPTH, NONE

_IS_FUNCTION, _HAS_ARGS, _HAS_KEYWORDS, _CAN_PAUSE = 0x2, 0x4, 0x8, 0x2A0  # A code's flags.
_ENDS_A_LOOP = ("FOR_ITER", "END_FOR", "SEND", "END_SEND")  # Where StopIteration is no error.


class Statement:
    """What the parent has found out about one: see `Plan` in outline.py."""

    def __init__(self, plan: Mapping[str, Any]) -> None:
        self.line: int = plan.get("line", 0)
        self.shown: bool = plan.get("shown", False)
        self.leaves: bool = plan.get("leaves", False)
        self.repeats: bool = plan.get("repeats", False)
        self.binds: bool = plan.get("binds", False)
        self.shares: bool = plan.get("shares", False)
        self.guarded: bool = plan.get("guarded", False)
        self.body = range(*plan["body"]) if "body" in plan else None
        self.paths: list[Any] = plan.get("paths", [])
        self.codes: dict[bool | None, int] = {}


_NO_STATEMENT = Statement({})


class Function:
    def __init__(self, code: CodeType, log: Log) -> None:
        self.code, self.is_module = code, code.co_name == "<module>"
        self.can_pause = bool(code.co_flags & _CAN_PAUSE)
        self.has_cells = bool(code.co_cellvars or code.co_freevars)
        self.is_lambda = code.co_name == "<lambda>"
        self.is_recorded = self.is_module or self.is_lambda
        if code.co_flags & _IS_FUNCTION and code.co_name.isidentifier():
            self.is_recorded = code.co_name != "__annotate__"
        own = () if self.is_module else (*code.co_varnames, *code.co_cellvars, *code.co_freevars)
        self.names = [n for n in dict.fromkeys(own) if n.isidentifier() and n != "__class__"]
        self.codes: dict[object, int] = {}
        self.spans: dict[int, int] = {}
        self.operations = code.co_code
        self.number = -1
        if self.is_recorded and not self.is_module:
            entry = code.co_name, code.co_firstlineno, _parameters(code), self.names
            self.number = log.add("functions", entry)

    def position(self, offset: int) -> list[int]:
        """First line, last line, first column and last column of an instruction."""
        found = next(islice(self.code.co_positions(), max(offset, 0) // 2, None))
        return [number or 0 for number in found]


def _parameters(code: CodeType) -> list[str]:
    names = iter(code.co_varnames)
    plain, named = [*islice(names, code.co_argcount)], [*islice(names, code.co_kwonlyargcount)]
    rest = ["*" + next(names)] if code.co_flags & _HAS_ARGS else []
    keywords = ["**" + next(names)] if code.co_flags & _HAS_KEYWORDS else []
    return [*plain, *rest, *named, *keywords]


class Running:
    """One frame of the user's code."""

    __slots__ = ("call", "error", "frame", "function", "row", "statement", "suspects", "thrown")

    def __init__(self, function: Function, frame: Any, call: int) -> None:
        self.function, self.frame, self.call = function, frame, call
        self.statement = _NO_STATEMENT
        self.suspects: Sequence[Watched] = ()
        self.row: list[int] = []
        self.error = NONE  # The latest that was raised here.
        self.thrown = False  # Whether no line has begun since.


class _Rearm:
    """Python drops a hook that raises, and then the frame's own, which this stands in for."""

    def __init__(self, hook: Callable[..., Any]) -> None:
        self._hook = hook

    def __del__(self) -> None:
        sys.settrace(self._hook)


class Recorder:
    def __init__(self, log: Log, namespace: dict[str, Any], plans: list[dict[str, Any]]) -> None:
        self.log, self.heap = log, Heap(log, namespace)
        self.depth_limit = MOST_DEPTH
        self.is_on = False
        self.passes_through: CodeType | None = None  # Our own frame between a caller and a callee.
        self._statements: dict[int | None, Statement] = {}
        for plan in plans:
            lines = range(plan["line"], plan["last"] + 1)
            self._statements |= dict.fromkeys(lines, Statement(plan))
        self._functions: dict[int, Function] = {}
        self._paused: dict[int, Running] = {}
        self._calls, self._unwound_at = 0, -1
        self.top = Running(Function(compile("", "", "exec"), log), None, -1)
        self._waiting: list[Running] = []
        self._hook, self._local_hook = self._enter, self._event
        self._unknown_span = log.add("spans", (0, 0, 0, 0, False))

    def follow_lines(self) -> None:
        """Record nothing, but let the parent know which line is running."""

        def hook(frame: FrameType, event: str, argument: Any) -> Any:
            if frame.f_code.co_filename != FILENAME:
                return None
            self.log.place[0] = frame.f_lineno or 0
            return hook

        sys.settrace(hook)

    def start(self) -> None:
        sys.settrace(None)
        self.heap.settle_all()
        self._log_step([self._code(self.top.function, "start", 0)])
        self.is_on = True
        sys.settrace(self._hook)

    def finish(self) -> None:
        was_lost = self.is_on and sys.gettrace() is not self._hook
        sys.settrace(None)
        self.is_on = False
        if was_lost:
            self.log.add("notes", ("lost", self.log.steps))

    # Python's events

    def _enter(self, frame: FrameType, event: str, argument: Any) -> Any:
        code = frame.f_code
        if code.co_filename != FILENAME:
            return None
        function = self._functions.get(id(code)) or self._function(code)
        if not function.is_recorded:
            return None
        if function.is_module:
            self.top.function, self.top.frame = function, frame
            return self._local_hook
        if len(self._waiting) >= self.depth_limit:
            self._overflow(frame)
        if function.can_pause and frame.f_trace and id(frame) in self._paused:
            kind, entered = "resume", self._paused.pop(id(frame))
            entered.frame = frame
        elif function.can_pause and opname[function.operations[frame.f_lasti]] != "RESUME":
            return None  # A generator that is closed before it has started.
        else:
            kind, entered = "call", Running(function, frame, self._calls)
            self._calls += 1
        self._push(entered, kind, frame.f_locals, frame.f_back)
        return self._local_hook

    def _event(self, frame: FrameType, event: str, argument: Any) -> Any:
        top = self.top
        if event == "line":
            line = frame.f_lineno
            self.log.place[0] = line or 0
            top.thrown = False
            statement, done = self._statements.get(line, _NO_STATEMENT), top.statement
            if statement is not done or done.repeats:
                if done.shown:
                    self._finish_statement(top, line)
                elif top.suspects:
                    self.heap.settle(top.suspects)
                top.statement = statement
                paths = statement.paths
                top.suspects = self.heap.suspects(paths, frame.f_locals) if paths else ()
        elif event == "return":
            self._leave(top, frame, argument)
        elif event == "exception":
            operation = opname[top.function.operations[frame.f_lasti]]
            if not (issubclass(argument[0], StopIteration) and operation in _ENDS_A_LOOP):
                self._raise(top, frame, argument[1])
        return self._local_hook

    def recall(
        self, code: CodeType, arguments: Mapping[str, Any], result: Any, caller: FrameType
    ) -> None:
        """A cache has answered, so the function itself was never entered."""
        function = self._functions.get(id(code)) or self._function(code)
        self._push(Running(function, None, self._calls), "recall", arguments, caller)
        self._calls += 1
        value = self.heap.reference(result)
        self.heap.settle()
        self._log_step([self._code(function, "recalled", code.co_firstlineno), value])
        self.top = self._waiting.pop()

    # Steps

    def _push(self, entered: Running, kind: str, variables: Mapping[str, Any], caller: Any) -> None:
        function, heap, top = entered.function, self.heap, self.top
        if top.statement.shares:
            self._refresh(top, len(self._waiting))
            self._refresh_waiting()
        entered.row = row = heap.row(function.names, variables)
        heap.settle(top.suspects)
        self._waiting.append(top)
        self.top = entered
        line = entered.statement.line or function.code.co_firstlineno
        code = function.codes.get((kind, line, 0)) or self._code(function, kind, line)
        self._log_step([code + 1, self._span(caller), entered.call, *row])

    def _finish_statement(self, top: Running, next_line: int | None) -> None:
        done = top.statement
        if top.function.is_lambda:  # Its statement is the one that made it.
            return
        outcome = None if done.body is None else next_line in done.body
        if (code := done.codes.get(outcome)) is None:
            kind = {None: "line", True: "true", False: "false"}[outcome]
            code = done.codes[outcome] = self._code(top.function, kind, done.line)
        self._step(top, code)

    def _leave(self, top: Running, frame: FrameType, value: Any) -> None:
        function, offset = top.function, frame.f_lasti
        operation = opname[function.operations[offset]]
        if operation in ("RETURN_VALUE", "RETURN_CONST"):
            kind = "return"
            if top.statement.shown and not top.statement.leaves:
                self._finish_statement(top, None)
        else:
            pauses = operation in ("YIELD_VALUE", "RESUME") and not top.thrown
            kind = "yield" if pauses and function.can_pause else "unwind"
        if function.is_module:
            top.statement, top.frame = _NO_STATEMENT, None
            return
        if (code := function.codes.get((kind, offset))) is None:
            line, _, column, _ = function.position(offset)
            line = line or top.statement.line or function.code.co_firstlineno
            code = function.codes[kind, offset] = self._code(function, kind, line, column)
        self._step(top, code, top.error if kind == "unwind" else self.heap.reference(value))
        top.frame = None
        if kind == "yield":
            self._paused[id(frame)] = top
        elif kind == "unwind":
            self._unwound_at = self.log.steps
        self.top = self._waiting.pop()
        self.log.place[0] = self.top.statement.line or self.log.place[0]

    def _raise(self, top: Running, frame: FrameType, error: BaseException) -> None:
        top.error, top.thrown = self.heap.reference(error), True
        kind = "receive" if self._unwound_at == self.log.steps else "raise"
        self._step(top, self._code(top.function, kind, frame.f_lineno or 0), top.error)
        top.statement = _NO_STATEMENT

    def _step(self, top: Running, code: int, *value: int) -> None:
        if top.statement.shares:
            self._refresh_waiting()
        has_row = (top.statement.binds or top.function.has_cells) and self._has_new_row(top)
        self.heap.settle(top.suspects)
        self._log_step([code + 1, *value, *top.row] if has_row else [code, *value])

    def _log_step(self, record: list[int]) -> None:
        log = self.log
        log.stream += record
        log.steps += 1
        if log.steps >= log.page_ends:
            log.turn_page()

    def _has_new_row(self, running: Running) -> bool:
        if running.frame is None:
            return False
        row = self.heap.row(running.function.names, running.frame.f_locals)
        is_new, running.row = row != running.row, row
        return is_new

    def _refresh(self, running: Running, depth: int) -> None:
        """For a change between a frame's own steps, which `:=` and `nonlocal` can make."""
        if self._has_new_row(running):
            self.log.stream += LATE, depth, *running.row

    def _refresh_waiting(self) -> None:
        for depth, running in enumerate(self._waiting):
            if running.function.has_cells:
                self._refresh(running, depth)

    def _overflow(self, frame: FrameType) -> None:
        """End with the stack in view, unless the program is ready to catch the error."""
        if not any(each.statement.guarded for each in (*self._waiting, self.top)):
            self.log.stop("overflow")
        frame.f_trace = _Rearm(self._hook)  # type: ignore[assignment]
        raise RecursionError("maximum recursion depth exceeded")

    # Tables

    def _function(self, code: CodeType) -> Function:
        self._functions[id(code)] = function = Function(code, self.log)
        return function

    def _code(self, function: Function, kind: str, line: int, column: int = 0) -> int:
        key = kind, line, column
        if key not in function.codes:
            site = self.log.add("sites", (kind, function.number, line, column))
            function.codes[key] = FIRST_STEP + 2 * site
        return function.codes[key]

    def _span(self, frame: Any) -> int:
        """Where the nearest frame of the user's waits, and whether it made the call itself."""
        is_direct = True
        while frame and frame.f_code.co_filename != FILENAME:
            is_direct &= frame.f_code is self.passes_through
            frame = frame.f_back
        if frame is None:
            return self._unknown_span
        function = self._functions.get(id(frame.f_code)) or self._function(frame.f_code)
        key = frame.f_lasti * 2 + is_direct
        if key not in function.spans:
            entry = (*function.position(frame.f_lasti), is_direct)
            function.spans[key] = self.log.add("spans", entry)
        return function.spans[key]
