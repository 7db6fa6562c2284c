"""The computer's depth-limited levels."""

from collections.abc import Sequence

from msgspec import Struct

from recursion_core.games.connect4.position import COLUMNS, format_moves
from recursion_core.games.connect4.search_demo import Connect4SearchDemo
from recursion_core.games.connect4.searching import Connect4Options, Order
from recursion_core.games.search_tree import Value
from recursion_core.progress import Progress
from recursion_core.tracing import Event, Recording, Scene


class Reply(Struct, frozen=True):
    column: int
    depth: int
    nodes: int
    scores: tuple[Value | None, ...]  # Of each column, for the player who chose. None if full.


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
        """Read off the recording of that search, so that its explanation cannot differ."""
        recording = Recording(Connect4SearchDemo, self.scene(moves), progress or Progress())
        tree, end = recording.demo.tree, recording.last
        scores = {child.path[0]: tree.value(child, end) for child in tree.children(tree.root)}
        return Reply(
            column=tree.best_line(end)[1].path[0],
            depth=self.depth,
            nodes=recording.at(end).count(Event.CALL),
            scores=tuple(scores.get(column) for column in COLUMNS),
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
