"""How long work reports where it is, and learns that it should stop."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from recursion_core.errors import Cancelled

Listener = Callable[[str, float | None], None]

T = TypeVar("T")

_SECONDS_BETWEEN_REPORTS = 0.1
_SECONDS_BETWEEN_CHECKS = 0.001
_ITEMS_BETWEEN_LOOKS = 32  # At the clock.


class Progress:
    """Handed to every long job. `Progress()` is silent and is never cancelled."""

    def __init__(
        self, listener: Listener | None = None, give_way: Callable[[], object] | None = None
    ) -> None:
        self._give_way = give_way
        self.cancelled = threading.Event()
        self._listener = listener
        self._next_report = 0.0

    def check(self) -> None:
        """Call every millisecond or two: it stops cancelled work and lets the window paint."""
        if self.cancelled.is_set():
            raise Cancelled
        if self._give_way:
            self._give_way()

    def report(self, text: str, fraction: float | None = None) -> None:
        """Like `check`, and tells the listener, at most ten times a second."""
        self.check()
        if time.monotonic() >= self._next_report:
            self.announce(text, fraction)

    def announce(self, text: str, fraction: float | None = None) -> None:
        """Tell the listener now, as before a long stretch that cannot report."""
        self._next_report = time.monotonic() + _SECONDS_BETWEEN_REPORTS
        if self._listener:
            self._listener(text, fraction)


def paced(items: Iterable[T], progress: Progress) -> Iterator[T]:
    """The same items, with a check now and then. A list may grow while it is read."""
    due = 0.0
    for count, item in enumerate(items, 1):
        if not count % _ITEMS_BETWEEN_LOOKS and time.perf_counter() >= due:
            progress.check()
            due = time.perf_counter() + _SECONDS_BETWEEN_CHECKS
        yield item
