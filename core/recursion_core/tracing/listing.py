"""The code on screen: the running source, less its marks, docstrings and annotations."""

import ast
import re

from msgspec import Struct
from msgspec.structs import replace

MARK = re.compile(r"\s*# step: ([\w-]+)\s*$")


class Listing(Struct, frozen=True):
    lines: tuple[str, ...]
    spans: dict[str, range]  # The lines of each function.
    line_of: dict[int, int]  # From the source's line numbers to ours.
    changed: frozenset[int] = frozenset()  # The lines that a mistake rewrote.

    @property
    def text(self) -> str:
        return "\n".join(self.lines) + "\n"

    def compared_with(self, original: "Listing") -> "Listing":
        """Mark each line that is new, and the line that follows a deletion."""
        from difflib import SequenceMatcher  # Not at launch, when there is no mistake.

        changed: set[int] = set()
        matcher = SequenceMatcher(None, original.lines, self.lines, autojunk=False)
        for operation, _, _, start, stop in matcher.get_opcodes():
            if operation != "equal":
                changed.update(range(start, stop) or [min(start, len(self.lines) - 1)])
        return replace(self, changed=frozenset(changed))


def make_listing(source: str, module: ast.Module) -> Listing:
    """List the functions in `source`, after the imports and constants that they use."""
    kept = dict(enumerate((MARK.sub("", line) for line in source.splitlines()), start=1))
    functions = [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)]
    for function in functions:
        _strip(function, kept)

    lines = _preamble(module, "\n".join(kept.values()))
    line_of = {number: place for place, number in enumerate(kept, start=len(lines))}
    spans = {f.name: range(line_of[f.lineno], line_of[_last_kept(f, kept)] + 1) for f in functions}
    return Listing((*lines, *kept.values()), spans, line_of)


def _last_kept(node: ast.stmt, kept: dict[int, str]) -> int:
    return max(number for number in _line_numbers(node) if number in kept)


def _line_numbers(node: ast.stmt) -> range:
    return range(node.lineno, (node.end_lineno or node.lineno) + 1)


def _strip(function: ast.FunctionDef, kept: dict[int, str]) -> None:
    first = function.body[0]
    for number in range(function.lineno + 1, first.lineno):
        if not kept[number].lstrip().startswith("#"):
            del kept[number]  # The rest of a signature that ran over several lines.
    for argument in function.args.args:
        argument.annotation = None
    kept[function.lineno] = f"def {function.name}({ast.unparse(function.args)}):"

    if ast.get_docstring(function) is not None:
        for number in _line_numbers(first):
            del kept[number]

    for node in ast.walk(function):
        if isinstance(node, ast.AnnAssign) and node.value:
            line = kept[node.lineno].encode()  # The parser counts columns in bytes.
            name, value = line[: node.target.end_col_offset], line[node.value.col_offset :]
            kept[node.lineno] = f"{name.decode()} = {value.decode()}"


def _preamble(module: ast.Module, code: str) -> list[str]:
    used = {node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)}
    lines = []
    for node in module.body:
        if isinstance(node, ast.ImportFrom):
            if names := [alias for alias in node.names if (alias.asname or alias.name) in used]:
                lines.append(ast.unparse(ast.ImportFrom(node.module, names, node.level)))
        elif isinstance(node, ast.Assign):
            assigned = {n.id for n in ast.walk(node.targets[0]) if isinstance(n, ast.Name)}
            if assigned & used:
                lines.append(ast.unparse(node))
    return [*lines, ""] if lines else []
