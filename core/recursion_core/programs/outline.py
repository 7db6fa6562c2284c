"""What can be told about a program from its text: its statements, and what each may change."""

import ast
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from msgspec import Struct

from recursion_core.programs.source import Definition, called_name, parse
from recursion_core.words import one_line

Loop = ast.For | ast.AsyncFor | ast.While
Part = ast.stmt | ast.ExceptHandler | ast.match_case
Position = tuple[int, int]  # A line from 1, and a column in bytes, as Python counts them.

_READERS = {"len", "range", "print", "min", "max", "sum", "abs", "isinstance", "str", "int"}
_CATCH_OVERFLOW = {"RecursionError", "RuntimeError", "Exception", "BaseException"}
_DECLARATIONS = Definition | ast.ClassDef | ast.Import | ast.ImportFrom
_BLOCKS = ("body", "orelse", "finalbody", "handlers", "cases")


class Plan(Struct, omit_defaults=True):
    """What the recorder needs to know of the statement that stands on some lines."""

    line: int
    last: int
    shown: bool = False  # Whether it is worth a step of its own.
    leaves: bool = False  # It returns, and the return is its step.
    repeats: bool = False  # A whole loop on one line.
    binds: bool = False  # It may assign to a variable.
    shares: bool = False  # It may do so in a frame that is waiting.
    guarded: bool = False  # A RecursionError would be caught.
    body: tuple[int, int] | None = None  # Of a test: the lines that follow if it holds.
    # The ways to the objects that it may change: a variable ("" for the globals), and then
    # ("field", name), ("constant", key), ("variable", name) or ("any", None) for each step.
    paths: list[list[Any]] = []


def start_of(node: Any) -> Position:
    node = getattr(node, "pattern", node) if isinstance(node, ast.match_case) else node
    return node.lineno, node.col_offset


def end_of(node: Any) -> Position:
    return node.end_lineno, node.end_col_offset


def heading(part: ast.AST) -> Iterator[ast.AST]:
    """Every node of a statement, less the blocks beneath it."""
    for name, value in ast.iter_fields(part):
        if name not in _BLOCKS:
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    yield from ast.walk(child)


def _inner(part: ast.AST) -> list[Part]:
    return [each for name in _BLOCKS for each in getattr(part, name, ())]


class Outline:
    def __init__(self, source: str, name: str = "") -> None:
        self.tree = parse(source, name)
        self.lines = source.removesuffix("\n").split("\n")
        nodes = list(ast.walk(self.tree))
        self.definitions = [node for node in nodes if isinstance(node, Definition)]
        self.lambdas = [node for node in nodes if isinstance(node, ast.Lambda)]
        self.defined = {node.name for node in self.definitions}
        self.named_lambdas = {
            ast.unparse(node.targets[0])
            for node in nodes
            if isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda)
        }
        self.calls = {end_of(node): node for node in nodes if isinstance(node, ast.Call)}
        self._has_defaults = "defaultdict" in source  # Then merely looking can change a table.
        self.parts: dict[int, list[Part]] = {}  # Those on each line, the outermost first.
        self._plans: dict[int, Plan] = {}
        self._read(self.tree, None, guarded=False)

    @property
    def plans(self) -> list[Plan]:
        return list({plan.line: plan for plan in self._plans.values()}.values())

    def part_at(self, line: int, column: int = 0) -> Part | None:
        """The statement at a place. With no column, the first on the line."""
        parts = self.parts.get(line, [])
        begun = [part for part in parts if start_of(part) <= (line, column)]
        return begun[-1] if begun else next(iter(parts), None)

    def definition_at(self, line: int) -> Definition | None:
        """The function whose `def` or decorator is on a line."""
        part = self.part_at(line)
        return part if isinstance(part, Definition) else None

    def between(self, start: Position, end: Position) -> str:
        lines = [line.encode() for line in self.lines[start[0] - 1 : end[0]]] or [b""]
        lines[-1] = lines[-1][: end[1]]
        lines[0] = lines[0][start[1] :]
        return b"\n".join(lines).decode(errors="replace")

    def text(self, node: ast.AST) -> str:
        """As it is written, if that is one line."""
        start, end = start_of(node), end_of(node)
        return self.between(start, end) if start[0] == end[0] else one_line(ast.unparse(node))

    def column(self, position: Position) -> int:
        """In characters, as the listing has them."""
        return len(self.between((position[0], 0), position).expandtabs(4))

    def _read(self, block: ast.AST, function: Definition | None, guarded: bool) -> None:
        catches = any(map(_catches_overflow, getattr(block, "handlers", ())))
        for part in _inner(block):
            inside = guarded or (catches and part in getattr(block, "body", ()))
            self._plan(part, function, inside)
            if isinstance(part, Definition):
                self._read(part, part, guarded=False)
            else:
                self._read(part, function, inside)

    def _plan(self, part: Part, function: Definition | None, guarded: bool) -> None:
        nodes, inner = list(heading(part)), _inner(part)
        first = min(start_of(each)[0] for each in [part, *getattr(part, "decorator_list", ())])
        ends = [getattr(node, "end_lineno", first) for node in (nodes if inner else [part])]
        ends.append(start_of(part)[0])
        plan = self._plans.get(first)
        if plan is None:
            plan = Plan(first, first, shown=_is_worth_a_step(part))
            if isinstance(part, ast.If | Loop | ast.match_case):
                plan.repeats = isinstance(part, Loop) and part.body[0].lineno == first
                if part.body[0].lineno > max(ends) or isinstance(part.body[-1], ast.Return):
                    plan.body = (
                        max(part.body[0].lineno, max(ends) + 1),
                        end_of(part.body[-1])[0] + 1,
                    )
        plan.last = max(plan.last, *ends)
        for line in range(first, plan.last + 1):
            self._plans[line] = plan
            self.parts.setdefault(line, []).append(part)

        stored = {n.id for n in nodes if isinstance(n, ast.Name) and type(n.ctx) is not ast.Load}
        is_plain = isinstance(part, ast.Expr | ast.Return | ast.If | ast.While | ast.Assign)
        plan.guarded |= guarded
        plan.leaves |= isinstance(part, ast.Return)
        plan.binds |= bool(stored) or not is_plain
        plan.shares |= any(isinstance(node, ast.NamedExpr) for node in nodes)
        if stored and function:
            plan.shares |= bool(stored & _declared(function, ast.Nonlocal))
        if function is None or (stored and stored & _declared(function, ast.Global)):
            plan.paths.append([""])
        for changed in self._changed_by([part, *nodes]):
            if (path := _path(changed)) and path not in plan.paths:
                plan.paths.append(path)

    def _changed_by(self, nodes: list[ast.AST]) -> Iterator[ast.expr]:
        for node in nodes:
            if isinstance(node, ast.AugAssign):
                yield node.target
            elif isinstance(node, ast.Subscript | ast.Attribute):
                if type(node.ctx) is not ast.Load or self._has_defaults:
                    yield node.value
            elif isinstance(node, ast.Call):
                if isinstance(node.func, ast.Attribute):
                    yield node.func.value
                if called_name(node) not in self.defined | _READERS:
                    for argument in (*node.args, *(each.value for each in node.keywords)):
                        yield argument
                        if isinstance(argument, ast.Attribute):  # As in map(found.append, items).
                            yield argument.value


@lru_cache(maxsize=8)
def _declared(function: Definition, kind: type[ast.Global | ast.Nonlocal]) -> set[str]:
    found, parts = set[str](), _inner(function)
    for part in parts:
        found.update(part.names if isinstance(part, kind) else ())
        parts += _inner(part)
    return found


def _is_worth_a_step(part: Part) -> bool:
    if isinstance(part, ast.Expr):
        return not isinstance(part.value, ast.Constant | ast.Yield | ast.YieldFrom)
    return not isinstance(part, _DECLARATIONS | ast.Try | ast.TryStar | ast.Match | ast.Raise)


def _catches_overflow(handler: ast.ExceptHandler) -> bool:
    if handler.type is None:
        return True
    return any(getattr(node, "id", "") in _CATCH_OVERFLOW for node in ast.walk(handler.type))


def _path(node: ast.expr) -> list[Any] | None:
    step: tuple[str, Any] = ("any", None)
    match node:
        case ast.Name(name):
            return [name]
        case ast.Attribute(inner, name):
            step = "field", name
        case ast.Subscript(inner, ast.Name(name)):
            step = "variable", name
        case ast.Subscript(inner, ast.Constant(int() | str() as key)):
            step = "constant", key
        case ast.Subscript(inner) | ast.Call(ast.Attribute(inner)):
            pass
        case _:
            return None
    before = _path(inner)
    return before and [*before, step]
