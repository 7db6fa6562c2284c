"""Undo and redo over whole states."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

T = TypeVar("T")

MOST_UNDOS = 200
MOST_CHARACTERS = 50_000_000  # In all the states together, since one graph's text may be huge.
UNDO, REDO = -1, 1


class History(Generic[T]):
    def __init__(self, first: T, characters_in: Callable[[T], int] = lambda state: 0) -> None:
        self._states, self._place = [first], 0
        self._characters_in = characters_in
        self.is_passing = False

    @property
    def current(self) -> T:
        return self._states[self._place]

    @property
    def past(self) -> Sequence[T]:
        """The latest first, starting with the current state."""
        return self._states[self._place :: -1]

    def add(self, state: T, passing: bool = False) -> None:
        """Of `passing` states in a row, such as a lesson's slides, only the last is kept."""
        if state == self.current:
            self.amend(state)
            return
        kept = self._states[: self._place + 1]
        if passing and self.is_passing:
            kept.pop()
        self._states = states = [*kept[-MOST_UNDOS:], state]
        excess = sum(map(self._characters_in, states)) - MOST_CHARACTERS
        while excess > 0 and len(states) > 2:
            excess -= self._characters_in(states.pop(0))
        self._place, self.is_passing = len(states) - 1, passing

    def amend(self, state: T) -> None:
        """For a change that is not worth an undo of its own."""
        self._states[self._place] = state

    def drop_repeat(self) -> None:
        """For a state that may have been amended back to the one before it."""
        if self._place and self._states[self._place - 1] == self.current:
            del self._states[self._place - 1]
            self._place -= 1

    def take_back(self) -> None:
        """Forget the current state, which came to nothing. It must not be the first."""
        del self._states[self._place]
        self._place, self.is_passing = self._place - 1, False

    def go_to(self, suits: Callable[[T], bool]) -> bool:
        """Travel to the nearest state that suits. False if none does."""
        places = [place for place, state in enumerate(self._states) if suits(state)]
        self._place = min(places, key=lambda place: abs(place - self._place), default=self._place)
        return bool(places)

    def rewrite(self, change: Callable[[T], T]) -> None:
        """For a change that is to outlast undo."""
        self._states = list(map(change, self._states))

    def can_travel(self, way: int) -> bool:
        return 0 <= self._place + way < len(self._states)

    def travel(self, way: int) -> bool:
        """`way` is UNDO or REDO. False if there is nothing there."""
        possible = self.can_travel(way)
        self._place += way * possible
        self.is_passing = False
        return possible
