"""The user's text: its file, tidying what was pasted, and parsing it."""

import ast
import re
import textwrap
import tokenize
import warnings
from importlib.util import decode_source
from io import BytesIO
from pathlib import Path

from recursion_core.errors import InputError
from recursion_core.programs.child.protocol import FILENAME
from recursion_core.saving import replacing
from recursion_core.text_files import LineError, on_line, read_bytes, unfenced
from recursion_core.words import quoted, uncapitalised

MOST_LINES = 5_000
MOST_CHARACTERS = 250_000

Definition = ast.FunctionDef | ast.AsyncFunctionDef

_PROMPT = re.compile(r"\s*(?:>>>|\.\.\.)(?: |$)")


def read_source(path: Path) -> str:
    """Decoded as Python does it, since any other reading could change a string's value."""
    data, advice = read_bytes(path), "Save it as UTF-8"
    try:
        text = decode_source(data)
    except (SyntaxError, LookupError, UnicodeError) as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        cause = f"Python cannot read the file's encoding. {advice}"
        raise InputError(on_line(line, cause, path.name)) from error
    if "\0" in text:
        raise InputError(f"{path.name} holds binary data, or is UTF-16. {advice}.")
    check_length(text, path.name)
    return tidied(text)


def save_source(path: Path, source: str) -> None:
    """In the encoding that its `# coding:` comment names, as Python will read it."""
    try:
        encoding, _ = tokenize.detect_encoding(BytesIO(source.encode()).readline)
        data = source.encode(encoding)
    except (SyntaxError, LookupError, UnicodeError) as error:
        cause = "the encoding that its “coding” comment names cannot hold it"
        raise InputError(f"{path.name} was not saved: {cause}. Remove that comment.") from error
    with replacing(path) as draft:
        draft.write_bytes(data)


def tidied(text: str) -> str:
    """Without a Markdown fence, `>>>` prompts and their answers, or a margin. No line moves."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if _is_python(text):
        return text
    if _is_python(bare := _bare(text)):
        return bare
    return _bare(text.replace("\N{NO-BREAK SPACE}", " "))  # From a web page or a slide.


def _bare(text: str) -> str:
    text = unfenced(text)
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
            compile(source, FILENAME, "exec", dont_inherit=True)  # It finds more than parsing.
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
