"""The computer's depth-limited levels."""

from collections.abc import Sequence

from msgspec import Struct

from recursion_core.games.connect4.position import format_moves
from recursion_core.games.connect4.search_demo import Connect4SearchDemo
from recursion_core.games.connect4.searching import Connect4Options, Order, game_to_search
from recursion_core.games.connect4.verdicts import Verdicts, judge
from recursion_core.games.search import search
from recursion_core.progress import Progress
from recursion_core.tracing import Scene


class Reply(Struct, frozen=True):
    column: int
    depth: int
    nodes: int
    verdicts: Verdicts


class Level(Struct, frozen=True):
    name: str
    depth: int
    order: Order = Order.CENTRE
    seed: int = 0  # With the number of moves played, it fixes a shuffled order.
    remember: bool = False

    def scene(self, moves: Sequence[int]) -> Scene:
        """The search by which this level chooses its next move."""
        options = Connect4Options(
            moves=format_moves(moves),
            depth=self.depth,
            order=self.order,
            seed=self.seed + len(moves),
            remember=self.remember,
        )
        return Connect4SearchDemo.scene(options)

    def reply(self, moves: Sequence[int], progress: Progress | None = None) -> Reply:
        """That search chooses, and then every column is scored in full, to say why."""
        options, progress = Connect4SearchDemo.options_of(self.scene(moves)), progress or Progress()
        game = game_to_search(options)
        outcome = search(game, self.depth, options, progress)
        assert outcome.best
        return Reply(
            outcome.best, self.depth, outcome.nodes, judge(game.start, self.depth, progress)
        )


LEVELS = {
    level.name.lower(): level
    for level in (
        Level("Beginner", 2, Order.SHUFFLED, seed=100),
        Level("Easy", 3, Order.SHUFFLED, seed=200),
        Level("Medium", 4),
        Level("Hard", 5, remember=True),
        Level("Expert", 6, remember=True),
    )
}
