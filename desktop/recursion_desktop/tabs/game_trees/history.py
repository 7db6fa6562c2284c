"""Undo and redo over whole states."""

from typing import Generic, TypeVar

T = TypeVar("T")


class History(Generic[T]):
    def __init__(self, first: T) -> None:
        self._states, self._place = [first], 0

    @property
    def current(self) -> T:
        return self._states[self._place]

    def add(self, state: T) -> None:
        self._place += 1
        self._states[self._place :] = [state]

    def amend(self, state: T) -> None:
        """For a change that is not worth an undo of its own."""
        self._states[self._place] = state

    def travel(self, way: int) -> bool:
        """Back with −1 and forward with 1. False if there is nothing there."""
        possible = 0 <= self._place + way < len(self._states)
        self._place += way * possible
        return possible
