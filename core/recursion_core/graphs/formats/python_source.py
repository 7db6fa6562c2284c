"""The import graph of a folder of Python source. The code is parsed and never run."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec.structs import replace

from recursion_core.errors import InputError
from recursion_core.graphs.formats.origins import Origin, imports_as_rules
from recursion_core.graphs.formats.python_imports import Source
from recursion_core.graphs.formats.python_modules import Module, Project
from recursion_core.graphs.formats.reading import MAX_NESTING, Builder, Reading
from recursion_core.graphs.model.graph import Edge
from recursion_core.progress import paced
from recursion_core.text_files import LineError, read_file
from recursion_core.words import counted, quoted

MAX_FILES = 20_000
MAX_ENTRIES = 500_000  # Files and folders of any kind that are looked through.

_SKIPPED_FOLDERS = {"__pycache__", "node_modules", "site-packages"}
# A compiled module, or what one is built from.
_COMPILED = (".so", ".pyd", ".pyc", ".pyi", ".pyx", ".c", ".cpp")
_HIDDEN = "inside functions, under TYPE_CHECKING or in __main__ blocks"


def read_python(folder: Path, builder: Builder, hidden_imports: bool) -> Reading:
    """The reading's text is the graph as rules, with each import in a comment."""
    files, packages, without_source = _modules(folder, builder)
    sources = {}
    for done, (module, file) in enumerate(files.items()):
        builder.progress.report("Reading Python files", done / len(files))
        sources[module] = _source(folder, file, builder)
    project = Project(sources, packages, without_source, builder.progress)
    for module, name in project.names.items():
        builder.declare(name)
        if aliases := project.imported_aliases(module):
            sources[module] = _source(folder, files[module], builder, aliases)
    for module, statement in project.scripts_in_packages.values():
        builder.line = statement.line
        cause = "is taken to mean the file beside it, as when these files are run as scripts"
        builder.warn(f"{quoted(statement.text)} {cause}", files[module])

    origins: dict[Edge, Origin] = {}
    left_out = set()
    for module, source in sources.items():
        name, file = project.names[module], files[module]
        # Where an import is both run and hidden, the one that runs is the edge's origin.
        for statement in paced(sorted(source.imports, key=lambda i: i.hidden), builder.progress):
            for needed in map(project.names.__getitem__, project.run_by(module, statement)):
                if statement.hidden and not hidden_imports:
                    left_out.add((module, statement.line))
                elif (name, needed) not in origins:
                    origins[name, needed] = Origin(file, statement.line, statement.text)
                    builder.link([name], [needed])
    note = f"Read the imports among {counted(len(files), 'Python module')}"
    if hidden_imports:
        note += f", including those {_HIDDEN}"
    elif left_out:
        note += f", leaving out {len(left_out):,} {_HIDDEN}"
    reading = builder.finish("python", note + ".")
    text, lines = imports_as_rules(reading.graph, origins, builder.progress)
    return replace(reading, text=text, need_lines=lines)


def _modules(folder: Path, builder: Builder) -> tuple[dict[Module, str], set[Module], set[Module]]:
    """Each module's file, the packages, and the modules that have no source."""
    # A folder inside a package is still imported by the whole package's name.
    base = inside = folder.resolve()
    while (base / "__init__.py").is_file() and base != base.parent:
        base = base.parent
    top = inside.relative_to(base).parts
    files: dict[Module, str] = {}
    packages = {top[:length] for length in range(1, len(top) + 1)}
    without_source = set()
    for path in paced(_importable(folder, builder), builder.progress):
        relative = path.relative_to(folder)
        parent = top + relative.parts[:-1]
        without_source.add(parent)
        if path.name == "__init__.py":
            packages.add(parent)
            files[parent] = relative.as_posix()
        elif path.suffix == ".py":
            files[*parent, path.stem] = relative.as_posix()
        else:
            without_source.add((*parent, path.name.partition(".")[0]))
    if not files:
        raise InputError(f"The folder {folder} holds no Python files.")
    return files, packages, without_source


def _importable(folder: Path, builder: Builder) -> Iterator[Path]:
    entries = found = 0
    waiting = [folder]
    while waiting:
        current = waiting.pop()
        builder.progress.report("Looking for Python files")
        if len(current.parts) - len(folder.parts) > MAX_NESTING:
            raise InputError(f"{folder} has folders nested deeper than the limit of {MAX_NESTING}.")
        folders, files, count = _listing(current, builder)
        entries, found = entries + count, found + sum(f.suffix == ".py" for f in files)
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
        files = [Path(e) for e in entries if e.name.endswith((".py", *_COMPILED)) and e.is_file()]
    except OSError as error:
        builder.warn(f"this folder could not be read ({error.strerror})", str(folder))
        return [], [], 0
    return folders, files, len(entries)


def _is_not_source(folder: Path) -> bool:
    """Environments, caches, and the copy of a project that building it leaves behind."""
    marks = ["pyvenv.cfg", "conda-meta", *(["lib"] if folder.name == "build" else [])]
    return folder.name in _SKIPPED_FOLDERS or any(os.access(folder / m, os.F_OK) for m in marks)


def _source(folder: Path, file: str, builder: Builder, aliases: Iterable[str] = ()) -> Source:
    try:
        return Source.of(read_file(folder / file), builder.progress, aliases)
    except LineError as error:
        builder.line, cause = error.line, error.cause
    except ValueError as error:
        builder.line, cause = 1, str(error).rstrip(".")
    except (MemoryError, RecursionError):
        builder.line, cause = 1, "too deeply nested for Python's parser"
    builder.warn(f"this file cannot be parsed, so its imports were left out ({cause})", file)
    return Source()
