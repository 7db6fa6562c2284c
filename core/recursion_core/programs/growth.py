"""Calls and depth against the size of one argument, which are measured during Run."""

import ast
from typing import Any

from msgspec import Struct

from recursion_core.programs.outline import Outline
from recursion_core.programs.source import called_name
from recursion_core.programs.stored import Log, Measured

_POINTS = 12
# Measuring runs the program many more times, so it must have no way to touch the outside world.
_HARMLESS_MODULES = {
    *("math", "functools", "itertools", "collections", "operator", "typing", "dataclasses"),
    *("fractions", "heapq", "bisect", "string", "copy", "turtle", "sys", "random", "__future__"),
}
_UNREPEATABLE = {"open", "input", "exec", "eval", "__import__"}


class Growth(Struct, frozen=True):
    call: str  # Such as "fib(n)".
    parameter: str  # "n".
    sizes: tuple[int, ...]
    calls: tuple[int, ...]
    depths: tuple[int, ...]
    current: int  # The size in the call that was recorded.


def _size(argument: ast.expr) -> int | None:
    """A whole number is its own size. That of a list or a string is its length."""
    match argument:
        case ast.Constant(bool()):
            return None
        case ast.Constant(int(number)):
            return number if number < 2**31 else None
        case ast.Constant(str(items)) | ast.List(items):
            return len(items) if len(items) > 2 else None
    return None


def _is_number(argument: ast.expr) -> bool:
    return isinstance(argument, ast.Constant) and isinstance(argument.value, int)


def _grows(points: list[Measured]) -> bool:
    """Unlike the calls against a coordinate, say. They need not rise at every step."""
    calls = [each.calls for each in points]
    half = len(calls) // 2
    return len(set(calls)) > 2 and min(calls[half:]) > calls[0] and max(calls[half:]) == max(calls)


def _resized(call: ast.Call, place: int, argument: ast.expr) -> str:
    arguments = [*call.args[:place], argument, *call.args[place + 1 :]]
    return ast.unparse(ast.Call(call.func, arguments, call.keywords))


def _of_size(argument: ast.expr, size: int) -> ast.expr:
    match argument:
        case ast.Constant(str(text)):
            return ast.Constant(text[:size])
        case ast.List(items):
            return ast.List(items[:size])
    return ast.Constant(size)


def _only_call(parts: list[str]) -> ast.Call | None:
    call = ast.parse(parts[1], mode="eval").body if parts and not parts[0] else None
    return call if isinstance(call, ast.Call) else None


def _is_repeatable(tree: ast.AST) -> bool:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            names = [node.module] if isinstance(node, ast.ImportFrom) else node.names
            if not {getattr(name, "name", name) for name in names} <= _HARMLESS_MODULES:
                return False
        elif isinstance(node, ast.Name) and node.id in _UNREPEATABLE:
            return False
    return True


def growth_calls(outline: Outline, parts: list[str]) -> list[Any]:
    """For each argument that has a size: its place, and the call at other sizes."""
    call = _only_call(parts)
    if call is None or not (_is_repeatable(outline.tree) and _is_repeatable(call)):
        return []
    sized = [(p, size) for p, each in enumerate(call.args) if (size := _size(each)) is not None]
    series = []
    for place, size in [each for each in sized if each[1]][:3]:  # A 0 is where an index starts.
        top = max(size, _POINTS) if _is_number(call.args[place]) else size
        sizes = sorted({size, *range(0, top + 1, max(1, top // (2 * _POINTS)))})
        calls = [(n, _resized(call, place, _of_size(call.args[place], n))) for n in sizes]
        series.append((place, calls))
    return series


def growth_of(log: Log, parts: list[str]) -> Growth | None:
    """Against the argument that makes most difference, if the calls grow with any."""
    call = _only_call(parts)
    if call is None:
        return None
    series = [[m for m in log.growth if m.argument == place] for place in range(len(call.args))]
    points = max(filter(_grows, series), key=lambda each: each[-1].calls, default=None)
    if points is None:
        return None
    place = points[0].argument
    is_number = _is_number(call.args[place])
    names = next((f.parameters for f in log.functions if f.name == called_name(call)), ())
    is_named = is_number and isinstance(call.func, ast.Name) and place < len(names)
    name = names[place].lstrip("*") if is_named else "n"
    return Growth(
        _resized(call, place, ast.Name(name if is_number else "n items")),
        name,
        tuple(each.size for each in points),
        tuple(each.calls for each in points),
        tuple(each.depth for each in points),
        _size(call.args[place]) or 0,
    )
