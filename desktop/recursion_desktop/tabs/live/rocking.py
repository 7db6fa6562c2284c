"""A third button for a clicker that has two: pressing them in turn, quickly."""

import time
from collections import deque

WAYS_BACK = "Back to the game: Backspace, or on a clicker quickly back, forward, back, forward"

_ROCK = (-1, 1, -1, 1)
_SECONDS = 1.2  # Nobody who is watching the steps goes to and fro as fast.


class Rocking:
    def __init__(self) -> None:
        self._presses: deque[tuple[int, float]] = deque(maxlen=len(_ROCK))

    def completed_by(self, way: int) -> bool:
        """Take down a press: -1 for PgUp, 1 for PgDn."""
        now = time.monotonic()
        self._presses.append((way, now))
        return tuple(way for way, when in self._presses if now - when < _SECONDS) == _ROCK
