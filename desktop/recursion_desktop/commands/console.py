"""Where a command's results, warnings and progress go."""

import errno
import io
import json
import os
import sys
from contextlib import suppress
from typing import TextIO

from recursion_core.errors import InputError
from recursion_core.progress import Progress

BAD_INPUT, INTERNAL_ERROR, INTERRUPTED, READER_LEFT = 2, 3, 130, 141  # Exit statuses.
_ERROR_ICON = 0x10


def write_output(text: str) -> None:
    """Raises BrokenPipeError if the reader has left, and InputError for any other failure."""
    try:
        _write(sys.stdout, text)
    except OSError as error:
        closed = errno.EINVAL if sys.platform == "win32" else errno.EPIPE
        if error.errno in (errno.EPIPE, closed):
            raise BrokenPipeError from error
        raise InputError(f"The output could not be written: {error.strerror}.") from error


def _write(stream: TextIO | None, text: str) -> None:
    if stream is None:
        return
    try:
        print(text, end="", file=stream, flush=True)
    except OSError:
        # Python flushes again on the way out, and would complain a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        raise


class Console:
    def __init__(self) -> None:
        self.json = False
        on_terminal = sys.stderr is not None and sys.stderr.isatty()
        self.progress = Progress(self._show_progress if on_terminal else None)
        self._progress_width = 0
        for stream in (sys.stdout, sys.stderr):
            # Windows would write a file or a pipe in a code page, which lacks most letters.
            if isinstance(stream, io.TextIOWrapper):
                encoding = stream.encoding if stream.isatty() else "utf-8"
                stream.reconfigure(encoding=encoding, errors="backslashreplace")

    def result(self, data: object, text: str) -> None:
        """Print `data` as one line of JSON under `--json`, otherwise `text`."""
        self.clear_progress()
        write_output((json.dumps(data) if self.json else text) + "\n")

    def warn(self, text: str) -> None:
        self.error(f"Warning: {text}")

    def error(self, text: str) -> None:
        self.clear_progress()
        with suppress(OSError):  # There is nowhere left to say so.
            _write(sys.stderr, " ".join(text.splitlines()) + "\n")

    def fail(self, text: str) -> None:
        """Say why the program ends. Started by a double-click on Windows, it has no console."""
        self.error(text)
        if sys.platform == "win32" and sys.executable.lower().endswith("pythonw.exe"):
            import ctypes  # Not Qt, which may be what failed.

            ctypes.windll.user32.MessageBoxW(None, text, "Recursion Lab", _ERROR_ICON)

    def clear_progress(self) -> None:
        if self._progress_width:
            print("\r" + " " * self._progress_width, end="\r", file=sys.stderr, flush=True)
            self._progress_width = 0

    def _show_progress(self, text: str, fraction: float | None) -> None:
        line = text if fraction is None else f"{text} {fraction:.0%}"
        print("\r" + line.ljust(self._progress_width), end="", file=sys.stderr, flush=True)
        self._progress_width = max(self._progress_width, len(line))
