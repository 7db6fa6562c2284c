"""The imports in one file of Python, and which of them run when the file is imported."""

import ast
import re
import warnings
from collections.abc import Iterable
from typing import NamedTuple

from recursion_core.progress import Progress, paced
from recursion_core.text_files import LineError, line_at

MAX_CHAIN = 2_000  # Operators in one expression.

_PIECE = 8_000  # Characters.
_BEFORE_A_DEFINITION = re.compile(r"\n\n(?=class |def |@)")
_PUNCTUATION = re.compile(
    r"""\#[^\n]*+ | \\\n | (\"{3}|'{3})(?:\\.|(?!\1)[^\\])*+\1? | (["'])(?:\\.|(?!\2)[^\\\n])*+\2?
      | [-+*/%@&|^<>.,;\n()\[\]{}]""",
    re.VERBOSE | re.DOTALL,
)


class Import(NamedTuple):
    """`from ..a.b import c` has the level 2, the path `("a", "b")` and the name `c`."""

    level: int
    path: tuple[str, ...]
    name: str  # Empty for `import a.b`.
    line: int
    hidden: bool  # Importing the file leaves it unrun.
    optional: bool  # It stands in a `try`, so what it names may not exist.

    @property
    def text(self) -> str:
        source = "." * self.level + ".".join(self.path)
        return f"from {source} import {self.name}" if self.name else f"import {source}"


class Source:
    """What a file imports, in the order written, and the names that it defines."""

    def __init__(self, aliases: Iterable[str] = ()) -> None:
        self.imports: list[Import] = []
        self.exported: list[str] = []  # Its `__all__`.
        self._defined: set[str] = set()
        self.type_checking_names = {"TYPE_CHECKING", "MYPY", *aliases}

    @classmethod
    def of(cls, text: str, progress: Progress, aliases: Iterable[str] = ()) -> "Source":
        """The parser cannot be interrupted, so it gets a long file a few definitions at a time."""
        _check_chains(text, progress)
        source = cls(aliases)
        start = end = lines_before = 0
        while start < len(text):
            progress.check()
            cut = _BEFORE_A_DEFINITION.search(text, end + max(_PIECE, end - start))
            end = cut.end() if cut else len(text)
            try:
                with warnings.catch_warnings(action="ignore"):
                    piece = ast.parse(text[start:end])
            except SyntaxError as error:
                if cut:  # It may have been inside a string, so take more.
                    continue
                raise LineError((error.lineno or 1) + lines_before, error.msg) from None
            source._read(piece, lines_before)
            lines_before += text.count("\n", start, end)
            start = end
        if "globals()" in text:
            source._defined.add("*")
        return source

    def may_define(self, name: str, optional: bool) -> bool:
        """Names that cannot be listed are assumed to be there, unless the importer doubts it."""
        is_open = not optional and not self._defined.isdisjoint(("*", "__getattr__"))
        return is_open or name in self._defined or (name.startswith("__") and name.endswith("__"))

    def _read(self, piece: ast.Module, lines_before: int) -> None:
        waiting: list[tuple[ast.AST, bool, bool]] = [(piece, False, False)]
        while waiting:
            node, hidden, optional = waiting.pop()
            if isinstance(node, ast.Import | ast.ImportFrom):
                self._add_imports(node, lines_before, hidden, optional)
                continue
            if not hidden:
                self._add_definitions(node)
            hidden |= isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
            optional |= isinstance(node, ast.Try)
            holds = self._holds(node.test) if isinstance(node, ast.If) else None
            unrun = {True: "orelse", False: "body", None: ""}[holds]
            for field in ("finalbody", "orelse", "handlers", "cases", "body"):
                inside = reversed(getattr(node, field, []))
                waiting += [(inner, hidden or field == unrun, optional) for inner in inside]

    def _add_imports(
        self, node: ast.Import | ast.ImportFrom, lines_before: int, hidden: bool, optional: bool
    ) -> None:
        for alias in node.names:
            if isinstance(node, ast.Import):
                level, dotted, name = 0, alias.name, ""
            else:
                level, dotted, name = node.level, node.module or "", alias.name
            path = tuple(dotted.split(".")) if dotted else ()
            line = alias.lineno + lines_before
            self.imports.append(Import(level, path, name, line, hidden, optional))
            if name in self.type_checking_names and alias.asname:
                self.type_checking_names.add(alias.asname)
            # In a package, `from . import x` only finds what is there already.
            if not hidden and (alias.asname or path or level > 1):
                self._defined.add(alias.asname or name or path[0])

    def _add_definitions(self, node: ast.AST) -> None:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            self._defined.add(node.name)
            return
        targets = [*getattr(node, "targets", ()), getattr(node, "target", None)]
        targets += [getattr(node, "name", None)]  # Of a `type` statement.
        targets += [item.optional_vars for item in getattr(node, "items", ())]
        parts = (part for t in targets if isinstance(t, ast.AST) for part in ast.walk(t))
        names = {part.id for part in parts if isinstance(part, ast.Name)}
        self._defined |= names
        value = getattr(node, "value", None)
        if self._is_for_type_checkers(value):
            self.type_checking_names |= names
        elif "__all__" in names and isinstance(value, ast.List | ast.Tuple):
            self.exported += [str(e.value) for e in value.elts if isinstance(e, ast.Constant)]

    def _is_for_type_checkers(self, value: ast.AST | None) -> bool:
        if isinstance(value, ast.Attribute):
            return value.attr == "TYPE_CHECKING"
        return isinstance(value, ast.Name) and value.id in self.type_checking_names

    def _holds(self, test: ast.expr) -> bool | None:
        """Whether a condition is true while the file is imported. None if only running can tell."""
        match test:
            case ast.Constant(value):
                return bool(value)
            case ast.UnaryOp(ast.Not(), operand):
                holds = self._holds(operand)
                return None if holds is None else not holds
            case ast.BoolOp(operator, values):
                decisive, found = isinstance(operator, ast.Or), set(map(self._holds, values))
                return decisive if decisive in found else None if None in found else not decisive
            case ast.Compare(left, [operator], [right]) if _asks_if_main(left, right):
                return isinstance(operator, ast.NotEq | ast.NotIn | ast.IsNot)
        return False if self._is_for_type_checkers(test) else None


def _asks_if_main(left: ast.expr, right: ast.expr) -> bool:
    match left, right:
        case (ast.Name("__name__"), ast.Constant("__main__")) | (
            ast.Constant("__main__"),
            ast.Name("__name__"),
        ):
            return True
        case ast.Name("__name__"), ast.Tuple(names) | ast.List(names) | ast.Set(names):
            return any(_asks_if_main(left, name) for name in names)
    return False


def _check_chains(source: str, progress: Progress) -> None:
    """Python's parser limits brackets but not `a + a + ...`, whose tree can overflow the stack."""
    chains = [0]
    for mark in paced(_PUNCTUATION.finditer(source), progress):
        sign = mark[0]
        if sign in ")]}" and len(chains) > 1:
            chains.pop()
        elif sign in ",;" or (sign == "\n" and len(chains) == 1):
            chains[-1] = 0
        elif len(sign) == 1 and sign not in "\n#":
            chains[-1] += 1
            if chains[-1] > MAX_CHAIN:
                cause = f"an expression passes the limit of {MAX_CHAIN:,} operators"
                raise LineError(line_at(source, mark.start()), cause)
            if sign in "([{":
                chains.append(0)
