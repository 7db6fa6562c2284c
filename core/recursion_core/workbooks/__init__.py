"""Opening a file that may be a workbook. One of its sheets stands in for the text, as CSV.

The reading is done by a child process: it cannot be interrupted, and a small file with one
far-off cell can ask for more memory than the machine has.
"""

import json
from contextlib import suppress
from pathlib import Path

from recursion_core.children import Child
from recursion_core.errors import InputError
from recursion_core.progress import Progress
from recursion_core.tables import find_delimiter
from recursion_core.text_files import (
    MAX_BYTES,
    WORKBOOK_MARKS,
    Decoded,
    cleaned,
    decode_bytes,
    read_bytes,
)
from recursion_core.words import listed, one_line, quoted
from recursion_core.workbooks import child as program

MAX_CELLS = 5_000_000  # From A1 to the last row and column that hold anything.
MAX_MEMORY = 1_000_000_000


def open_file(path: Path, sheet: str | None = None, progress: Progress | None = None) -> Decoded:
    return open_bytes(read_bytes(path), path.name, sheet, progress)


def open_bytes(
    data: bytes, name: str, sheet: str | None = None, progress: Progress | None = None
) -> Decoded:
    """`sheet` is a name or a number from 1. Without it, the first that holds anything is read."""
    if not data.startswith(WORKBOOK_MARKS):
        if sheet is not None:
            raise InputError(f"There is no sheet called {quoted(sheet)}: {name} is not a workbook.")
        return decode_bytes(data, name)
    request = json.dumps([len(data), sheet, MAX_CELLS, MAX_BYTES]).encode() + b"\n" + data
    outcome, sheets, chosen, width, text = json.loads(_ask(request, name, progress or Progress()))
    if outcome != "read":
        known = listed([quoted(each) for each in sheets], most=10)
        causes = {
            "unreadable": "is damaged, or is not an Excel or OpenDocument workbook",
            "no reader": f"cannot be opened, as the workbook reader did not load ({one_line(text)})"
            ": save the sheet as CSV, or install Recursion Lab again",
            "locked": "is protected by a password: save a copy without one",
            "empty": "has no sheet that holds anything",
            "no such sheet": f"has no sheet called {quoted(sheet or '')}; it has {known}",
            "too large": f"passes the limit of {MAX_CELLS:,} cells or {MAX_BYTES:,} characters "
            "in a sheet",
        }
        raise InputError(f"{name} {causes[outcome]}.")
    text = cleaned(text)
    if width > 1 and find_delimiter(text) not in (",", None):
        text = "sep=,\n" + text
    return Decoded(text, sheet=chosen, sheets=tuple(sheets))


def _ask(request: bytes, name: str, progress: Progress) -> bytes:
    import psutil  # It would slow the launch.

    limit = f"the limit of {MAX_MEMORY / 1e6:,.0f} MB of memory"
    too_large = InputError(f"{name} is damaged, or reading it passes {limit}.")

    def watch() -> None:
        progress.report("Reading the workbook")
        with suppress(psutil.Error):
            # On Windows a virtual environment's Python starts the real one.
            process = psutil.Process(child.pid)
            if any(p.memory_info().rss > MAX_MEMORY for p in (process, *process.children())):
                raise too_large

    try:
        child = Child(program.__file__)
    except OSError as error:
        raise InputError(f"{name} could not be read: {error.strerror or error}.") from error
    with child:
        child.send(request)
        answer = b"".join(child.output(watch))
    if not answer.endswith(b"\n"):
        raise too_large
    return answer
