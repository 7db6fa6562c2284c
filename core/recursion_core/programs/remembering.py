"""Remember results: adding `@cache` to the source, and telling whether that did any harm."""

import ast
import re
from collections.abc import Collection

from recursion_core.errors import InputError
from recursion_core.programs.demo import ProgramDemo
from recursion_core.programs.endings import ending_sentence
from recursion_core.programs.phrases import brief
from recursion_core.programs.source import parse
from recursion_core.programs.trace import ProgramTrace
from recursion_core.programs.values import frozen
from recursion_core.tracing import Ending
from recursion_core.words import counted, listed, one_line, shortened, uncapitalised

_IMPORT = "from functools import cache"
_DECORATOR = re.compile(r"^[ \t]*@(?:functools\.)?(?:lru_)?cache\b.*\n", re.MULTILINE)


def has_cache(source: str) -> bool:
    return bool(_DECORATOR.search(source))


def without_cache(source: str) -> str:
    """Undoes `with_cache`. The import stays if something else still needs it."""
    bare = _DECORATOR.sub("", source)
    shorter = re.sub(rf"^{_IMPORT}\n\n?", "", bare, flags=re.MULTILINE)
    return bare if re.search(r"\bcache\b", shorter) else shorter


def with_cache(source: str, functions: Collection[str]) -> str:
    """The source with `@cache` above the functions named: give it `demo.repeats.recursive`."""
    tree, lines = parse(source), source.split("\n")
    named = [n for n in ast.walk(tree) if isinstance(n, ast.FunctionDef) and n.name in functions]
    if not named:
        raise InputError("No function here calls itself, so there are no results to remember.")
    bare = [n for n in named if not any("cache" in ast.unparse(d) for d in n.decorator_list)]
    if not bare:
        raise InputError(f"{named[0].name} remembers its results already.")

    is_imported = any(ast.unparse(node) == _IMPORT for node in tree.body)
    names = {getattr(n, field, "") for n in ast.walk(tree) for field in ("id", "name", "arg")}
    is_taken = "cache" in names and not is_imported
    for function in sorted(bare, key=lambda node: -node.lineno):
        indent = lines[function.lineno - 1][: function.col_offset]
        lines.insert(function.lineno - 1, indent + ("@functools.cache" if is_taken else "@cache"))
    if not is_imported:
        first = next(node for node in tree.body if not _must_come_first(node))
        place = min(node.lineno for node in [first, *getattr(first, "decorator_list", ())]) - 1
        gap = [] if isinstance(first, ast.Import | ast.ImportFrom) else [""]
        lines[place:place] = ["import functools" if is_taken else _IMPORT, *gap]
    return "\n".join(lines)


def _must_come_first(node: ast.stmt) -> bool:
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_docstring or (isinstance(node, ast.ImportFrom) and node.module == "__future__")


def cache_warning(plain: ProgramDemo, cached: ProgramDemo) -> str:
    """A sentence if remembering has changed what the program does. Otherwise empty."""
    before, after = plain.trace, cached.trace
    if "unhashable" in after.end.error and before.end.error != after.end.error:
        return (
            "@cache cannot remember these calls: a list, set or dict among the arguments "
            "could change. Use tuples, or keep it outside the function."
        )
    if before.ending is not Ending.RESULT:  # There is nothing finished to compare with.
        return ""
    if after.ending is not Ending.RESULT:
        return f"With @cache, {uncapitalised(ending_sentence(after))}"
    if frozen(before.result, 10_000) != frozen(after.result, 10_000):
        was, now = brief(before.result, 30), brief(after.result, 30)
        return "@cache changes the result" + (f", from {was} to {now}." if was != now else ".")
    because = "a remembered call does not run again"
    if (was := _printed(before)) != (now := _printed(after)):
        lines = len(was.splitlines()), len(now.splitlines())
        how = f", from {counted(lines[0], 'line')} to {lines[1]:,}" if lines[0] != lines[1] else ""
        return f"@cache changes the output{how}: {because}."
    if [each.points for each in before.strokes] != [each.points for each in after.strokes]:
        return f"@cache changes the drawing: {because}."
    if names := _different_data(before, after):
        return (
            f"@cache changes what ends up in {shortened(one_line(listed(names)), 60)}: {because}."
        )
    return ""


def _printed(trace: ProgramTrace) -> str:
    return "".join(piece.text for piece in trace.output)


def _different_data(before: ProgramTrace, after: ProgramTrace) -> list[str]:
    was, now = before[-1].globals, after[-1].globals
    return [name for name in was if frozen(was[name], 10_000) != frozen(now.get(name), 10_000)]
