"""What a search needs to know about a game.

Alice wants high values and Bob low ones. Only in a hand-made tree can Bob be the first to move.
"""

from collections.abc import Sequence
from typing import Protocol


class Game(Protocol):
    """Positions and moves are integers. All ways to a position take the same number of moves."""

    @property
    def start(self) -> int:
        """The position to search from."""

    def moves(self, position: int, /) -> Sequence[int]:
        """In the order in which they are searched. None once the game is over."""

    def play(self, position: int, move: int, /) -> int:
        """The position after a move."""

    def score(self, position: int, /) -> float:
        """What a position is worth to Alice: an estimate, unless the game is over."""

    def alice_to_move(self, position: int, /) -> bool: ...
