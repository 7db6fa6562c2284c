"""Reading a dependency graph from text, a file or a folder. Nothing read is ever executed."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from recursion_core.errors import InputError
from recursion_core.graphs.formats.detection import detect_format
from recursion_core.graphs.formats.lock_files import read_lock_file
from recursion_core.graphs.formats.make import read_make
from recursion_core.graphs.formats.mermaid import read_mermaid
from recursion_core.graphs.formats.oversize import refuse_if_oversize
from recursion_core.graphs.formats.package_trees import read_go_graph, read_tree
from recursion_core.graphs.formats.reading import Builder, LineWarning, Reading
from recursion_core.graphs.formats.rules import read_pairs, read_rules
from recursion_core.progress import Progress
from recursion_core.text_files import (
    MAX_BYTES,
    MAX_MEGABYTES,
    Decoded,
    LineError,
    cleaned,
    is_folder,
    unfenced,
)
from recursion_core.words import listed, quoted
from recursion_core.workbooks import open_file

__all__ = [
    "FORMATS",
    "LineError",
    "LineWarning",
    "Reading",
    "read_decoded",
    "read_path",
    "read_text",
    "with_encoding",
]

FORMATS = {
    "rules": "Rules and arrows",
    "make": "Makefile",
    "pairs": "tsort pairs",
    "dot": "Graphviz DOT",
    "mermaid": "Mermaid flowchart",
    "json": "JSON",
    "csv": "CSV table",
    "tsv": "TSV table",
    "lock": "Lock file",
    "tree": "Indented tree",
    "go": "go mod graph",
    "python": "Folder of Python source",
}
_OTHER_NAMES = {
    **{"text": "rules", "txt": "rules", "arrows": "rules", "makefile": "make", "tsort": "pairs"},
    **{"gv": "dot", "graphviz": "dot", "mmd": "mermaid", "md": "mermaid", "markdown": "mermaid"},
}


def read_text(
    text: str,
    *,
    name: str = "",
    format: str | None = None,
    columns: Sequence[str] | None = None,
    progress: Progress | None = None,
) -> Reading:
    """`name` is the file's, if any. `columns` are a table's needer and needed headings.

    Empty text is an empty graph. A fault on a known line raises `LineError`.
    """
    if len(text) > MAX_BYTES:
        raise InputError(f"{name or 'The text'} is larger than the limit of {MAX_MEGABYTES} MB.")
    builder = Builder(unfenced(cleaned(text)), progress or Progress())
    try:
        if format is None and not builder.text.strip():
            format = "rules"
        format = _known(format) if format else detect_format(builder.text, name, builder.progress)
        refuse_if_oversize(builder, format)
        return _read(builder, format, columns)
    except LineError as error:
        raise LineError(error.line, error.cause, name) from None


def read_path(
    path: Path,
    *,
    format: str | None = None,
    columns: Sequence[str] | None = None,
    sheet: str | None = None,
    hidden_imports: bool = False,
    progress: Progress | None = None,
) -> Reading:
    """`hidden_imports` counts a folder's imports that do not run when a file is imported."""
    format = format and _known(format)
    if format in (None, "python") and is_folder(path):
        from recursion_core.graphs.formats.python_source import read_python

        return read_python(path, Builder("", progress or Progress()), hidden_imports)
    decoded = open_file(path, sheet, progress)
    if format == "python":
        raise InputError(f"{path} is a file, and Python source is read a folder at a time.")
    return read_decoded(decoded, path.name, format=format, columns=columns, progress=progress)


def read_decoded(
    decoded: Decoded,
    name: str,
    *,
    format: str | None = None,
    columns: Sequence[str] | None = None,
    progress: Progress | None = None,
) -> Reading:
    if decoded.sheet:
        among = f" (one of {len(decoded.sheets)})" if len(decoded.sheets) > 1 else ""
        name, format = f"{name}, sheet {quoted(decoded.sheet)}{among}".lstrip(", "), format or "csv"
    reading = read_text(decoded.text, name=name, format=format, columns=columns, progress=progress)
    return with_encoding(reading, decoded)


def with_encoding(reading: Reading, decoded: Decoded) -> Reading:
    """The reading of a file's text, which names its sheet, or an encoding that was a guess."""
    if decoded.sheet:
        return replace(reading, note=f"{decoded.note('the workbook')} {reading.note}".lstrip())
    if not decoded.guess:
        return reading
    cause = "if these letters look wrong, save the file as UTF-8"
    warnings = (LineWarning(decoded.garbled_line, cause), *reading.warnings)
    note = f"{reading.note} It is not UTF-8, and was taken for {decoded.guess}."
    return replace(reading, note=note, warnings=warnings)


def _read(builder: Builder, format: str, columns: Sequence[str] | None) -> Reading:
    """The larger readers are imported here, since the launch needs only rules."""
    match "tsv" if format == "pairs" and columns else format:
        case "csv" | "tsv" as table:
            from recursion_core.graphs.formats.table import read_table

            return read_table(builder, table, columns)
        case "pairs":
            return read_pairs(builder)
        case "make":
            return read_make(builder)
        case "mermaid":
            return read_mermaid(builder)
        case "json":
            from recursion_core.graphs.formats.json_graphs import read_json

            return read_json(builder)
        case "lock":
            return read_lock_file(builder)
        case "tree":
            return read_tree(builder)
        case "go":
            return read_go_graph(builder)
        case "dot":
            from recursion_core.graphs.formats.dot import read_dot

            return read_dot(builder)
    return read_rules(builder)  # A folder's text, too, is its graph written as rules.


def _known(format: str) -> str:
    known = _OTHER_NAMES.get(format.lower(), format.lower())
    if known not in FORMATS:
        choices = listed(list(FORMATS), most=len(FORMATS), last="or")
        raise InputError(f"There is no format called {quoted(format)}; choose {choices}.")
    return known
