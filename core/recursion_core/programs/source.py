"""The user's text: tidying what was pasted, reading it, and suggesting what to call."""

import ast
import re
import textwrap
import warnings

from recursion_core.errors import InputError
from recursion_core.text_files import LineError
from recursion_core.words import quoted, uncapitalised

MOST_LINES = 5_000
MOST_CHARACTERS = 250_000

Definition = ast.FunctionDef | ast.AsyncFunctionDef

_PROMPT = re.compile(r"\s*(?:>>>|\.\.\.)(?: |$)")
_NAMED_CALL = re.compile(r"^#\s*call:\s*(.+?)\s*$", re.MULTILINE | re.IGNORECASE)
_SAMPLES = {
    "[5, 2, 4, 1, 3]": "items xs lst list nums numbers arr array values seq data",
    '"level"': "s text word string",
}


def tidied(text: str) -> str:
    """Without `>>>` prompts, the answers between them, or a uniform indent. No line moves."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if _is_python(text):
        return text
    text = text.replace("\N{NO-BREAK SPACE}", " ")  # From a web page or a slide.
    lines = text.split("\n")
    if text.lstrip().startswith(">>>"):
        lines = [line[found.end() :] if (found := _PROMPT.match(line)) else "" for line in lines]
    return textwrap.dedent("\n".join(lines))


def _is_python(text: str) -> bool:
    try:
        parse(text)
    except InputError:
        return False
    return True


def check_length(source: str, name: str = "") -> None:
    if len(source) > MOST_CHARACTERS or source.count("\n") > MOST_LINES:
        limit = f"{MOST_LINES:,} lines and {MOST_CHARACTERS:,} characters"
        raise InputError(f"{name or 'The code'} is too long: the limit is {limit}.")


def parse(source: str, name: str = "") -> ast.Module:
    """Raises LineError for a syntax error. It runs nothing."""
    check_length(source, name)
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(source, "<your code>", "exec", dont_inherit=True)  # It finds more than parsing.
            return ast.parse(source)
    except SyntaxError as error:
        raise LineError(error.lineno or 1, uncapitalised(error.msg).rstrip(".?"), name) from error
    except (ValueError, RecursionError, MemoryError) as error:
        raise InputError(f"Python cannot read {name or 'the code'}: {error}.") from error


def parse_call(call: str) -> list[str]:
    """The statements that come first, if any, and the expression. Empty if there is no call."""
    try:
        body = parse(tidied(call.strip())).body
    except LineError as error:
        raise InputError(f"The call {quoted(call)} is not Python: {error.cause}.") from error
    if not body:
        return []
    if not isinstance(body[-1], ast.Expr):
        raise InputError(f"The call {quoted(call)} must end in an expression, such as fib(5).")
    return ["\n".join(map(ast.unparse, body[:-1])), ast.unparse(body[-1])]


def called_name(call: ast.Call) -> str:
    """`f` for both `f(x)` and `tree.f(x)`."""
    return getattr(call.func, "id", "") or getattr(call.func, "attr", "")


def calls_in(node: ast.AST) -> list[ast.Call]:
    return [each for each in ast.walk(node) if isinstance(each, ast.Call)]


def suggested_call(source: str) -> str:
    """What a `# call:` comment names, or else a guess. Empty if the file is best run whole."""
    source = tidied(source)
    if named := _NAMED_CALL.search(source):
        return named[1]
    try:
        body = parse(source).body
    except InputError:
        return ""
    functions = {node.name: node for node in body if isinstance(node, ast.FunctionDef)}
    own = functions.keys() | {node.name for node in body if isinstance(node, ast.ClassDef)}
    script = [node for node in body if not isinstance(node, Definition | ast.ClassDef)]
    if not functions or any(called_name(c) in own for node in script for c in calls_in(node)):
        return ""
    helpers = {
        called_name(call)
        for name, function in functions.items()
        for call in calls_in(function)
        if called_name(call) != name
    }
    chosen = max(
        functions.values(),
        key=lambda f: (f.name not in helpers, any(called_name(c) in own for c in calls_in(f))),
    )
    shown = re.search(rf">>> ({chosen.name}\(.*\))\s*$", ast.get_docstring(chosen) or "", re.M)
    return shown[1] if shown else f"{chosen.name}({', '.join(_sample_arguments(chosen))})"


def _sample_arguments(function: ast.FunctionDef) -> list[str]:
    parameters = [*function.args.posonlyargs, *function.args.args]
    required = parameters[: len(parameters) - len(function.args.defaults)]
    indexed = {
        ast.unparse(node.value) for node in ast.walk(function) if isinstance(node, ast.Subscript)
    }
    numbers, samples = iter(("5", "3")), []
    for parameter in required:
        hint = ast.unparse(parameter.annotation).partition("[")[0] if parameter.annotation else ""
        name = {"str": "text", "int": "n", "list": "items"}.get(hint, parameter.arg)
        if name in indexed and name not in _SAMPLES['"level"'].split():
            name = "items"
        known = (sample for sample, names in _SAMPLES.items() if name in names.split())
        samples.append(next(known, None) or next(numbers, "2"))
    return samples
