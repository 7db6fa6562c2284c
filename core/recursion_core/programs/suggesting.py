"""A call to try on code that only defines things."""

import ast
import re

from recursion_core.errors import InputError
from recursion_core.programs.source import Definition, called_name, calls_in, parse, tidied

_NAMED_CALL = re.compile(r"^#\s*call:\s*(.+?)\s*$", re.MULTILINE | re.IGNORECASE)
_LIST, _SORTED, _TEXT = "[5, 2, 4, 1, 3]", "[1, 2, 3, 4, 5, 6, 7]", '"level"'
_USUAL_NAMES = {
    _LIST: "items xs lst list nums numbers arr array values seq data",
    _TEXT: "s text word string",
    "0": "lo low left start first i idx index pos acc",
    "[]": "path chosen current result res",
    "{}": "memo cache",
}
_SAMPLES = {name: sample for sample, names in _USUAL_NAMES.items() for name in names.split()}
_HINTS = {"str": _TEXT, "list": _LIST, "dict": "{}"}
_UPPER_BOUNDS = ("hi", "high", "right", "end", "last")


def suggested_call(source: str) -> str:
    """What a `# call:` comment names, or else a guess. Empty if the file is best run whole."""
    source = tidied(source)
    if named := _NAMED_CALL.search(source):
        return named[1]
    try:
        body = parse(source).body
    except InputError:
        return ""
    functions = _functions(body)
    own = {node.name for node in (*body, *functions) if isinstance(node, Definition | ast.ClassDef)}
    script = [node for node in body if not isinstance(node, Definition | ast.ClassDef)]
    if not functions or any(called_name(c) in own for node in script for c in calls_in(node)):
        return ""
    helpers = {called_name(c) for f in functions for c in calls_in(f) if called_name(c) != f.name}
    chosen = max(
        functions,
        key=lambda f: (f.name not in helpers, any(called_name(c) in own for c in calls_in(f))),
    )
    shown = re.search(rf">>> ({chosen.name}\(.*\))\s*$", ast.get_docstring(chosen) or "", re.M)
    return shown[1] if shown else f"{functions[chosen]}({', '.join(_sample_arguments(chosen))})"


def _functions(body: list[ast.stmt]) -> dict[ast.FunctionDef, str]:
    """Each with what it is called by. Methods count if their class takes nothing to make."""
    found = {node: node.name for node in body if isinstance(node, ast.FunctionDef)}
    for owner in (node for node in body if isinstance(node, ast.ClassDef)):
        methods = [node for node in owner.body if isinstance(node, ast.FunctionDef)]
        if not (
            owner.decorator_list or any(m.name == "__init__" and _required(m) for m in methods)
        ):
            found |= {m: f"{owner.name}().{m.name}" for m in methods if m.name[0] != "_"}
    return found


def _required(function: ast.FunctionDef) -> list[ast.arg]:
    parameters = [*function.args.posonlyargs, *function.args.args]
    parameters = parameters[: len(parameters) - len(function.args.defaults)]
    return [each for each in parameters if each.arg not in ("self", "cls")]


def _sample_arguments(function: ast.FunctionDef) -> list[str]:
    parameters = _required(function)
    indexed = {ast.unparse(n.value) for n in ast.walk(function) if isinstance(n, ast.Subscript)}
    if "hanoi" in function.name.lower() and len(parameters) == 4:
        return ["3", '"A"', '"B"', '"C"']
    numbers, samples = iter(("5", "3")), list[str]()
    for parameter in parameters:
        name, hint = parameter.arg, ast.unparse(parameter.annotation or ast.Constant(None))
        hint = hint.partition("[")[0].lower()
        sample = _HINTS.get(hint) or _SAMPLES.get(name) or (_LIST if name in indexed else "")
        sequence = next((each for each in samples if each in (_LIST, _SORTED, _TEXT)), "")
        if name in _UPPER_BOUNDS and sequence:
            sample = str(len(ast.literal_eval(sequence)) - 1)
        elif sample == _LIST and "search" in function.name.lower():
            sample = _SORTED
        elif (hint == "int" and sample != "0") or (sample in ("0", "[]") and not samples):
            sample = ""
        samples.append(sample or next(numbers, "2"))
    return samples
