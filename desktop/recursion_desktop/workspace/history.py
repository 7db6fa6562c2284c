"""Undo and redo over whole states."""

from typing import Generic, TypeVar

T = TypeVar("T")

MOST_UNDOS = 200
UNDO, REDO = -1, 1


class History(Generic[T]):
    def __init__(self, first: T) -> None:
        self._states, self._place = [first], 0
        self._is_passing = False

    @property
    def current(self) -> T:
        return self._states[self._place]

    def add(self, state: T, passing: bool = False) -> None:
        """Of `passing` states in a row, such as a lesson's slides, only the last is kept."""
        if state != self.current:
            kept = self._states[: self._place + 1]
            if passing and self._is_passing:
                kept.pop()
            self._states = [*kept[-MOST_UNDOS:], state]
            self._place, self._is_passing = len(self._states) - 1, passing

    def amend(self, state: T) -> None:
        """For a change that is not worth an undo of its own."""
        self._states[self._place] = state

    def can_travel(self, way: int) -> bool:
        return 0 <= self._place + way < len(self._states)

    def travel(self, way: int) -> bool:
        """`way` is UNDO or REDO. False if there is nothing there."""
        possible = self.can_travel(way)
        self._place += way * possible
        self._is_passing = False
        return possible
