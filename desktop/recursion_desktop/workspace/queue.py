"""Input that cannot be acted on yet waits here, and is acted on in the order in which it came."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

Action = Callable[[], object]
Condition = Callable[[], bool]


class _Waiting(NamedTuple):
    action: Action
    ready: Condition | None
    expendable: bool


class InputQueue:
    def __init__(self, is_blocked: Condition = lambda: False) -> None:
        self._is_blocked = is_blocked
        # An action that is running has a line of its own, since what it submits is part of it
        # and so comes before any later input.
        self._lines: list[deque[_Waiting]] = [deque()]

    @property
    def is_empty(self) -> bool:
        """Nothing would come before an action that was submitted now."""
        return not self._lines[-1]

    @property
    def is_acting(self) -> bool:
        return len(self._lines) > 1

    def submit(
        self, action: Action, ready: Condition | None = None, *, expendable: bool = False
    ) -> None:
        """Act as soon as all earlier input has been acted on and `ready` holds."""
        self._lines[-1].append(_Waiting(action, ready, expendable))
        self.run_due()

    def run_due(self) -> None:
        """To be called whenever something that input may be waiting for has happened."""
        line = self._lines[-1]
        while line and not self._is_blocked() and (not line[0].ready or line[0].ready()):
            self.run_first(line.popleft().action)

    def run_first(self, action: Action) -> None:
        """Act now, as the rest of an earlier action does when its job has ended."""
        self._lines.append(deque())
        try:
            action()
        finally:
            unfinished = self._lines.pop()
            self._lines[-1].extendleft(reversed(unfinished))

    def drop_expendable(self) -> None:
        """Forget the latest actions, if the one that is about to come makes them pointless."""
        line = self._lines[-1]
        while line and line[-1].expendable:
            line.pop()

    def clear(self) -> None:
        for line in self._lines:
            line.clear()
