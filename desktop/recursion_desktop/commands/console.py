"""Where a command's results, warnings and progress go."""

import io
import json
import sys

from recursion_core.progress import Progress

BAD_INPUT, INTERNAL_ERROR, INTERRUPTED, READER_LEFT = 2, 3, 130, 141  # Exit statuses.


class Console:
    def __init__(self) -> None:
        self.json = False
        on_terminal = sys.stderr is not None and sys.stderr.isatty()
        self.progress = Progress(self._show_progress if on_terminal else None)
        self._progress_width = 0
        for stream in (sys.stdout, sys.stderr):
            # A Windows pipe cannot encode every name; that must not lose the result.
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")

    def result(self, data: object, text: str) -> None:
        """Print `data` as one line of JSON under `--json`, otherwise `text`."""
        self.clear_progress()
        print(json.dumps(data) if self.json else text, flush=True)

    def warn(self, text: str) -> None:
        self.error(f"Warning: {text}")

    def error(self, text: str) -> None:
        self.clear_progress()
        print(" ".join(text.splitlines()), file=sys.stderr, flush=True)

    def clear_progress(self) -> None:
        if self._progress_width:
            print("\r" + " " * self._progress_width, end="\r", file=sys.stderr, flush=True)
            self._progress_width = 0

    def _show_progress(self, text: str, fraction: float | None) -> None:
        line = text if fraction is None else f"{text} {fraction:.0%}"
        print("\r" + line.ljust(self._progress_width), end="", file=sys.stderr, flush=True)
        self._progress_width = max(self._progress_width, len(line))
