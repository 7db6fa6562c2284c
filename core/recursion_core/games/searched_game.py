"""A game as one run of a search sees it."""

from collections.abc import Sequence

from recursion_core.games.game import Game
from recursion_core.games.memory import Memory, NoMemory
from recursion_core.progress import Progress

_NODES_BETWEEN_CHECKS = 100  # About a millisecond.


class SearchedGame:
    """Scores in the search's notation, holds its memory, counts its nodes and can cancel it."""

    def __init__(self, game: Game, negamax: bool, remember: bool, progress: Progress) -> None:
        self._game, self._negamax, self._progress = game, negamax, progress
        self.play = game.play
        self.memory = Memory() if remember else NoMemory()
        self.nodes = 0
        self.met_limit = False

    def moves(self, position: int) -> Sequence[int]:
        """A search asks this once at each node."""
        self.nodes += 1
        if not self.nodes % _NODES_BETWEEN_CHECKS:
            self._progress.report(f"Searching node {self.nodes:,}")
        return self._game.moves(position)

    def score(self, position: int) -> float:
        """For Alice, or in negamax for the player who has just moved."""
        self.met_limit = self.met_limit or bool(self._game.moves(position))
        score = self._game.score(position)
        return -score if self._negamax and self._game.alice_to_move(position) else score
