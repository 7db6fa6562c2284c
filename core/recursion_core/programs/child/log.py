"""Sends the recording to the parent a page at a time, so that a kill loses only the last."""

import os
from array import array
from json import dumps
from typing import Any, NoReturn

from recursion_core.programs.child.protocol import MOST_LOG_BYTES, MOST_STEPS, TABLES

_LONGEST_PAGE = 2_000  # Steps.


class Log:
    def __init__(self, pipe: int, place: memoryview) -> None:
        self._pipe = open(pipe, "wb")  # noqa: SIM115
        self.place = place  # Its first number is the running line. The parent can read it.
        self.stream: list[int] = []
        self.steps = 0
        self.page_ends = 0  # The step at which to turn the page.
        self._tables: dict[str, list[Any]] = {name: [] for name in TABLES}
        self._sizes = dict.fromkeys(TABLES, 0)
        self._sent = 0

    def add(self, table: str, entry: object) -> int:
        """Returns the entry's number."""
        self._tables[table].append(entry)
        self._sizes[table] += 1
        return self._sizes[table] - 1

    def turn_page(self) -> None:
        """Early pages are short, so that a short program that hangs is still seen whole."""
        if self.steps >= MOST_STEPS:
            self.stop("steps")
        self.send()
        self.page_ends = min(self.steps + min(self.steps // 64, _LONGEST_PAGE), MOST_STEPS)

    def send(self, **more: object) -> None:
        tables = {name: entries for name, entries in self._tables.items() if entries}
        head = dumps(tables | more).encode() if tables or more else b"{}"
        body = array("i", self.stream).tobytes()
        page = array("i", (len(head), len(body))).tobytes() + head + body
        self._sent += len(page)
        self.stream.clear()
        for entries in tables.values():
            entries.clear()
        if self._sent > MOST_LOG_BYTES and not more:
            self.stop("memory", "full")
        self._pipe.write(page)
        self._pipe.flush()

    def stop(self, ending: str, cause: str = "") -> NoReturn:
        """Not by an exception, which the user's code could catch."""
        self.send(end={"ending": ending, "cause": cause, "line": self.place[0]})
        os._exit(0)


def encodable(text: str) -> str:
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()
