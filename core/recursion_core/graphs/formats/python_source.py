"""The import graph of a folder of Python source. The code is parsed and never run."""

import ast
import os
import re
import warnings
from collections.abc import Iterator
from pathlib import Path

from recursion_core.errors import InputError
from recursion_core.graphs.formats.reading import MAX_NESTING, Builder, Reading
from recursion_core.progress import paced
from recursion_core.text_files import LineError, line_at, read_file
from recursion_core.words import counted

MAX_FILES = 20_000
MAX_ENTRIES = 500_000  # Files and folders of any kind that are looked through.
MAX_CHAIN = 2_000  # Operators in one expression.

Module = tuple[str, ...]  # Its path, without `.py` or `__init__.py`.
_Import = tuple[ast.Import | ast.ImportFrom, bool]

_PIECE = 8_000  # Characters.
_BEFORE_A_DEFINITION = re.compile(r"\n\n(?=class |def |@)")
_SKIPPED_FOLDERS = {"__pycache__", "node_modules", "site-packages"}
_PUNCTUATION = re.compile(
    r"""\#[^\n]*+ | \\\n | (\"{3}|'{3})(?:\\.|(?!\1)[^\\])*+\1? | (["'])(?:\\.|(?!\2)[^\\\n])*+\2?
      | [-+*/%@&|^<>.,;\n()\[\]{}]""",
    re.VERBOSE | re.DOTALL,
)


def read_python(folder: Path, builder: Builder, hidden_imports: bool) -> Reading:
    project = _Project(folder, builder)
    for name in project.names.values():
        builder.declare(name)
    left_out = 0
    for done, (module, path) in enumerate(project.files.items()):
        builder.progress.report("Reading Python files", done / len(project.files))
        for statement, hidden in _imports_of(path, folder, builder):
            needs = [project.names[m] for m in project.resolve(module, statement) if m != module]
            if hidden and not hidden_imports:
                left_out += bool(needs)
            else:
                builder.link([project.names[module]], needs)
    note = f"Read the imports among {counted(len(project.files), 'Python module')}"
    if hidden_imports:
        note += ", including those inside functions or under TYPE_CHECKING"
    elif left_out:
        note += f", leaving out {left_out:,} inside functions or under TYPE_CHECKING"
    return builder.finish("python", note + ".")


class _Project:
    """Which modules there are, what they are called, and which of them an import means."""

    def __init__(self, folder: Path, builder: Builder) -> None:
        # A folder inside a package is still imported by the whole package's name.
        base = inside = folder.resolve()
        while (base / "__init__.py").is_file() and base != base.parent:
            base = base.parent
        self._top: Module = inside.relative_to(base).parts
        self.files: dict[Module, Path] = {}
        self._packages = {self._top[:length] for length in range(1, len(self._top) + 1)}
        for path in _python_files(folder, builder):
            module = self._top + path.relative_to(folder).with_suffix("").parts
            if module[-1] == "__init__":
                module = module[:-1]
                self._packages.add(module)
            self.files[module] = path
        if not self.files:
            raise InputError(f"The folder {folder} holds no Python files.")
        self._roots: dict[str, list[Module]] = {}
        for module in self.files:
            if module in self._packages and module and module == (*self._root(module), module[-1]):
                self._roots.setdefault(module[-1], []).append(module[:-1])
        self.names = {module: self._name(module) for module in self.files}

    def _root(self, module: Module) -> Module:
        """The folder above the module's outermost package, or the folder of a script."""
        lengths = (n for n in range(1, len(module) + 1) if module[:n] in self._packages)
        return module[: next(lengths, len(module)) - 1]

    def _name(self, module: Module) -> str:
        root = self._root(module)
        short = module[len(root) :]
        is_unique = bool(short) and self._roots.get(short[0]) == [root] and short not in self.files
        return ".".join(short if is_unique else module)

    def resolve(self, module: Module, statement: ast.Import | ast.ImportFrom) -> Iterator[Module]:
        for alias in statement.names:
            if isinstance(statement, ast.Import):
                found = self._absolute(module, tuple(alias.name.split(".")))
            else:
                source = tuple(statement.module.split(".")) if statement.module else ()
                wanted = (*source, alias.name)
                level = statement.level
                found = (
                    self._relative(module, level, wanted)
                    if level
                    else self._absolute(module, wanted)
                )
            if found is not None:
                yield found

    def _relative(self, module: Module, level: int, wanted: Module) -> Module | None:
        kept = len(module) - level + (module in self._packages)
        if kept < 0:
            return None
        whole = module[:kept] + wanted
        return next((found for found in (whole, whole[:-1]) if found in self.files), None)

    def _absolute(self, module: Module, wanted: Module) -> Module | None:
        """The longest part of a dotted name that is a module, under the nearest root."""
        for root in (self._root(module), (), ("src",), *self._roots.get(wanted[0], ())):
            for length in range(min(len(wanted), MAX_NESTING), 0, -1):
                if root + wanted[:length] in self.files:
                    return root + wanted[:length]
        return None


def _python_files(folder: Path, builder: Builder) -> Iterator[Path]:
    entries = found = 0
    waiting = [folder]
    while waiting:
        current = waiting.pop()
        builder.progress.report("Looking for Python files")
        if len(current.parts) - len(folder.parts) > MAX_NESTING:
            raise InputError(f"{folder} has folders nested deeper than the limit of {MAX_NESTING}.")
        folders, files, count = _listing(current, builder)
        entries, found = entries + count, found + len(files)
        if found > MAX_FILES:
            raise InputError(f"{folder} passes the limit of {MAX_FILES:,} Python files.")
        if entries > MAX_ENTRIES:
            raise InputError(f"{folder} passes the limit of {MAX_ENTRIES:,} files of any kind.")
        yield from files
        waiting += reversed(folders)


def _listing(folder: Path, builder: Builder) -> tuple[list[Path], list[Path], int]:
    try:
        with os.scandir(folder) as scan:
            entries = sorted((e for e in scan if e.name[0] != "."), key=lambda entry: entry.name)
        folders = [
            Path(entry)
            for entry in entries
            if entry.is_dir(follow_symlinks=False) and not _is_not_source(Path(entry))
        ]
        files = [Path(entry) for entry in entries if entry.name.endswith(".py") and entry.is_file()]
    except OSError as error:
        builder.warn(f"this folder could not be read ({error.strerror})", str(folder))
        return [], [], 0
    return folders, files, len(entries)


def _is_not_source(folder: Path) -> bool:
    """Environments, caches, and the copy of a project that building it leaves behind."""
    marks = ["pyvenv.cfg", "conda-meta", *(["lib"] if folder.name == "build" else [])]
    return folder.name in _SKIPPED_FOLDERS or any(os.access(folder / m, os.F_OK) for m in marks)


def _imports_of(path: Path, folder: Path, builder: Builder) -> list[_Import]:
    try:
        source = read_file(path)
        _check_chains(source, builder)
        with warnings.catch_warnings(action="ignore"):
            return _imports_by_pieces(source, builder)
    except SyntaxError as error:
        builder.line, cause = error.lineno or 1, error.msg
    except LineError as error:
        builder.line, cause = error.line, error.cause
    except ValueError as error:
        builder.line, cause = 1, str(error).rstrip(".")
    except (MemoryError, RecursionError):
        builder.line, cause = 1, "too deeply nested for Python's parser"
    file = path.relative_to(folder).as_posix()
    builder.warn(f"this file cannot be parsed, so its imports were left out ({cause})", file)
    return []


def _imports_by_pieces(source: str, builder: Builder) -> list[_Import]:
    """The parser cannot be interrupted, so it gets a long file a few definitions at a time."""
    found: list[_Import] = []
    start = end = 0
    while start < len(source):
        builder.progress.check()
        cut = _BEFORE_A_DEFINITION.search(source, end + max(_PIECE, end - start))
        end = cut.end() if cut else len(source)
        try:
            found += _imports(ast.parse(source[start:end]).body)
            start = end
        except SyntaxError as error:
            if not cut:  # Otherwise the cut may have been inside a string, so take more.
                error.lineno = (error.lineno or 1) + source.count("\n", 0, start)
                raise
    return found


def _check_chains(source: str, builder: Builder) -> None:
    """Python's parser limits brackets but not `a + a + ...`, whose tree can overflow the stack."""
    chains = [0]
    for mark in paced(_PUNCTUATION.finditer(source), builder.progress):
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


def _imports(body: list[ast.stmt]) -> Iterator[_Import]:
    """Each import in the order written, and whether importing its module leaves it unrun."""
    waiting: list[tuple[ast.AST, bool]] = [(statement, False) for statement in reversed(body)]
    while waiting:
        node, hidden = waiting.pop()
        if isinstance(node, ast.Import | ast.ImportFrom):
            yield node, hidden
            continue
        hidden |= isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
        unrun = _branch_for_type_checkers(node)
        for field in ("finalbody", "orelse", "handlers", "cases", "body"):
            waiting += [
                (inner, hidden or field == unrun) for inner in getattr(node, field, [])[::-1]
            ]


def _branch_for_type_checkers(node: ast.AST) -> str | None:
    if not isinstance(node, ast.If):
        return None
    test, branch = node.test, "body"
    if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
        test, branch = test.operand, "orelse"
    elif isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And):
        test = test.values[0]
    return branch if getattr(test, "id", getattr(test, "attr", "")) == "TYPE_CHECKING" else None
