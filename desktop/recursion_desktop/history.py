"""Undo and redo over whole states."""

from typing import Generic, TypeVar

T = TypeVar("T")

MOST_UNDOS = 200
UNDO, REDO = -1, 1


class History(Generic[T]):
    def __init__(self, first: T) -> None:
        self._states, self._place = [first], 0

    @property
    def current(self) -> T:
        return self._states[self._place]

    def add(self, state: T) -> None:
        if state != self.current:
            self._states = [*self._states[: self._place + 1][-MOST_UNDOS:], state]
            self._place = len(self._states) - 1

    def amend(self, state: T) -> None:
        """For a change that is not worth an undo of its own."""
        self._states[self._place] = state

    def can_travel(self, way: int) -> bool:
        return 0 <= self._place + way < len(self._states)

    def travel(self, way: int) -> bool:
        """`way` is UNDO or REDO. False if there is nothing there."""
        possible = self.can_travel(way)
        self._place += way * possible
        return possible
