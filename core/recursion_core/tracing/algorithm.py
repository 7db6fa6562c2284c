"""Which functions make up an algorithm, and the program that records them."""

import ast
import inspect
import sys
from collections.abc import Callable
from functools import cache
from types import CodeType
from typing import Any

from msgspec import Struct

from recursion_core.tracing.instrument import instrument, refusal, refuse
from recursion_core.tracing.listing import Listing, make_listing
from recursion_core.tracing.sites import Site


class Mistake(Struct, frozen=True):
    """A classic bug, made by replacing text that stands exactly once in the algorithm."""

    name: str  # Saved in lessons, so it never changes.
    title: str
    old: str
    new: str


class Algorithm(Struct, frozen=True):
    """Plain functions of one module, in the order in which they are listed."""

    functions: tuple[Callable[..., Any], ...]
    # Variables that hold an object changed in place, such as a board. Their history is not
    # kept, so the call stack shows them by name.
    shared: tuple[str, ...] = ()
    # Expressions logged at every step, such as "board.queens". Each gives an immutable value.
    watches: tuple[str, ...] = ()
    # Lines that hold this text are an extra, left out of both the listing and the run.
    without: str = ""
    # Other names for the same things, such as "white" for "alive".
    wording: tuple[tuple[str, str], ...] = ()

    def adapted(self, source: str) -> str:
        for old, new in self.wording:
            source = source.replace(old, new)
        lines = source.splitlines(keepends=True)
        return "".join(line for line in lines if not self.without or self.without not in line)


class Program(Struct, frozen=True):
    """An algorithm with the recording added, and perhaps a mistake."""

    code: CodeType
    namespace: dict[str, Any]  # The globals that the code expects.
    sites: tuple[Site, ...]
    listing: Listing
    parameters: dict[str, tuple[str, ...]]  # Of each function, shared ones included.


@cache
def compile_program(algorithm: Algorithm, mistake: Mistake | None = None) -> Program:
    home = sys.modules[algorithm.functions[0].__module__]
    names = [function.__name__ for function in algorithm.functions]
    module_source = inspect.getsource(home)
    module = ast.parse(module_source)
    source = _functions_source(module_source, module, names)
    listing = make_listing(algorithm.adapted(source), module)
    if mistake:
        if source.count(mistake.old) != 1:
            raise ValueError(f"{mistake.old!r} must stand exactly once in {', '.join(names)}")
        source = source.replace(mistake.old, mistake.new)
        listing = make_listing(algorithm.adapted(source), module).compared_with(listing)
    tree, sites = instrument(
        algorithm.adapted(source), listing, algorithm.shared, algorithm.watches
    )
    return Program(
        code=compile(tree, f"<{home.__name__}>", "exec"),
        namespace=vars(home),
        sites=sites,
        listing=listing,
        parameters={
            f.__name__: tuple(map(algorithm.adapted, inspect.signature(f).parameters))
            for f in algorithm.functions
        },
    )


def _functions_source(module_source: str, module: ast.Module, names: list[str]) -> str:
    lines = module_source.splitlines()
    defined = {node.name: node for node in module.body if isinstance(node, ast.FunctionDef)}
    functions = [defined[name] for name in names]
    for decorator in (each for function in functions for each in function.decorator_list):
        refuse(refusal(lines[decorator.lineno - 1], "a decorator is not handled"))
    return "\n\n".join("\n".join(lines[f.lineno - 1 : f.end_lineno]) for f in functions) + "\n"
