"""Finds where an algorithm changes a variable's object in place.

A step logs references, not copies. A list that only grows can be shown as it was, from its length
at that step. Any other change would make the early steps show the final state.
"""

import ast
from collections.abc import Iterator, Sequence

_GROWS = {"append", "extend"}
_CHANGES = {
    *("pop", "remove", "insert", "clear", "sort", "reverse"),
    *("update", "setdefault", "popitem", "subtract", "move_to_end"),
    *("add", "discard", "difference_update", "intersection_update", "symmetric_difference_update"),
    *("appendleft", "extendleft", "popleft", "rotate"),
}
_CHANGES_ITS_FIRST_ARGUMENT = {
    *("heapify", "heappush", "heappop", "heappushpop", "heapreplace"),
    *("insort", "insort_left", "insort_right", "shuffle", "setattr", "delattr"),
}
_IN_PLACE = {
    ast.Add: "__iadd__",
    ast.Sub: "__isub__",
    ast.Mult: "__imul__",
    ast.MatMult: "__imatmul__",
    ast.Div: "__itruediv__",
    ast.FloorDiv: "__ifloordiv__",
    ast.Mod: "__imod__",
    ast.Pow: "__ipow__",
    ast.LShift: "__ilshift__",
    ast.RShift: "__irshift__",
    ast.BitOr: "__ior__",
    ast.BitXor: "__ixor__",
    ast.BitAnd: "__iand__",
}


def in_place_method(node: ast.AugAssign) -> str:
    """If the target has this method, the statement changes its object and makes no new one."""
    return _IN_PLACE[type(node.op)]


def grown_by(node: ast.AST) -> str | None:
    """The `out` of `out.append(x)`, `out.extend(xs)` or `out += [x]`."""
    match node:
        case ast.Call(ast.Attribute(ast.Name(name), method)) if method in _GROWS:
            return name
        case ast.AugAssign(ast.Name(name), ast.Add(), ast.List() | ast.ListComp()):
            return name
    return None


def changed_by(node: ast.AST) -> str | None:
    """The variable that is changed in any other way, such as the `g` of `g[r][c] = 1`."""
    match node:
        case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
            return _root(node)
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name), [first, *_]) if (
            name in _CHANGES_ITS_FIRST_ARGUMENT
        ):
            return _root(first)
        case ast.Call(ast.Attribute(owner, method)) if method in _CHANGES | _GROWS:
            return None if grown_by(node) else _root(owner)
    return None


def _root(node: ast.expr) -> str | None:
    match node:
        case ast.Name(name):
            return name
        case ast.Subscript(inner) | ast.Attribute(inner) | ast.Call(inner):
            return _root(inner)
    return None


def growing_lists(functions: Sequence[ast.FunctionDef]) -> dict[str, set[str]]:
    """For each function, the names that it grows, or passes to a function that grows them."""
    growing = {f.name: set(filter(None, map(grown_by, ast.walk(f)))) for f in functions}
    passed = [(f.name, *each) for f in functions for each in _passed_names(f, functions)]
    while found := [
        (caller, name)
        for caller, name, callee, parameter in passed
        if parameter in growing[callee] and name not in growing[caller]
    ]:
        for caller, name in found:
            growing[caller].add(name)
    return growing


def _passed_names(
    caller: ast.FunctionDef, functions: Sequence[ast.FunctionDef]
) -> Iterator[tuple[str, str, str]]:
    """Each variable that is an argument, with the function and the parameter that receive it."""
    parameters = {f.name: [argument.arg for argument in f.args.args] for f in functions}
    for node in ast.walk(caller):
        match node:
            case ast.Call(ast.Name(callee), arguments, keywords) if callee in parameters:
                given = dict(zip(parameters[callee], arguments, strict=False))
                given |= {keyword.arg: keyword.value for keyword in keywords if keyword.arg}
                for parameter, value in given.items():
                    if isinstance(value, ast.Name):
                        yield value.id, callee, parameter
