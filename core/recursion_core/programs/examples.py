"""Our own example programs, which alone may be recorded without being asked for by Run."""

import ast
import tomllib
from pathlib import Path

from recursion_core.errors import InputError
from recursion_core.programs.source import parse_call
from recursion_core.words import quoted
from recursion_resources import ROOT

FOLDER = ROOT / "examples" / "programs"
FIRST_EXAMPLE = "fibonacci"


def example_files() -> dict[str, Path]:
    """By name, which is the file's without its ending."""
    return {path.stem: path for path in sorted(FOLDER.glob("*.py"))}


def example_source(name: str) -> str:
    files = example_files()
    if name not in files:
        raise InputError(f"There is no example called {quoted(name)}.")
    return files[name].read_text("utf-8")


def example_call(name: str) -> str:
    contents = tomllib.loads((FOLDER / "contents.toml").read_text("utf-8"))
    calls = (group[name][1] for group in contents.values() if name in group)
    return next(calls, "")


def is_harmless(call: str, own_call: str, source: str) -> bool:
    """Whether a call is the example's own, or else gives only literals to one of its functions."""
    parts = parse_call(call)
    if parts == parse_call(own_call):
        return True
    functions = {node.name for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)}
    match ast.parse("\n".join(parts)).body:
        case [ast.Expr(ast.Call(ast.Name(name), arguments, keywords))] if name in functions:
            return all(map(_is_literal, [*arguments, *(each.value for each in keywords)]))
    return False


def _is_literal(node: ast.expr) -> bool:
    allowed = ast.Constant | ast.List | ast.Tuple | ast.Set | ast.Dict | ast.UnaryOp
    return all(isinstance(each, allowed | ast.USub | ast.Load) for each in ast.walk(node))
