"""Why that move? A Connect 4 search, step by step."""

from functools import partial
from typing import Any

from recursion_core.games.connect4.evaluation import moves_to_win
from recursion_core.games.connect4.position import CELLS, SIDES, disc_count, has_won
from recursion_core.games.connect4.searching import (
    Connect4,
    Connect4Options,
    Order,
    game_to_search,
)
from recursion_core.games.search import Notation, Search
from recursion_core.games.search_demo import SearchDemo
from recursion_core.games.search_tree import Node
from recursion_core.progress import Progress
from recursion_core.tracing import Scene
from recursion_core.words import counted

MOST_DEPTH = 10
ORDER_NAMES = {
    Order.LEFT: "left to right",
    Order.CENTRE: "centre first",
    Order.SHUFFLED: "shuffled",
}


class Connect4SearchDemo(SearchDemo[Connect4Options]):
    name = "connect4-search"
    options_type = Connect4Options
    game: Connect4

    def set_up(self, progress: Progress) -> tuple[Connect4, int]:
        game = game_to_search(self.options, MOST_DEPTH)
        self.players = SIDES[game.alice], SIDES[1 - game.alice]
        self.moves_to_win = partial(moves_to_win, position=game.start)
        return game, self.options.depth

    def move_name(self, position: int, move: int) -> str:
        return f"column {move}"

    def game_over(self, node: Node) -> str:
        if not has_won(node.position):
            return "The board is full, a draw"
        return f"{self.players[node.is_alices]} has four in a row"

    def meaning(self, value: float) -> str:
        if moves := moves_to_win(value, self.game.start):
            return f"{self.players[value < 0]} wins in {counted(moves, 'move')}"
        if disc_count(self.game.start) + self.depth >= CELLS:
            return "a draw"
        return f"no forced win shows at depth {self.depth}"

    def title_of(self, options: Connect4Options) -> str:
        order = f", {ORDER_NAMES[options.order]}" if options.prunes else ""
        return f"{super().title_of(options)}{order}, depth {options.depth}"

    def switches(self) -> list[dict[str, Any]]:
        orders = [{"order": order} for order in (Order.LEFT, Order.CENTRE)]
        return [*super().switches(), *orders, *({"depth": depth} for depth in self._two_depths())]

    def telling_pairs(self) -> dict[str, tuple[Scene, Scene]]:
        shallow, deep = self._two_depths()
        pairs = super().telling_pairs()
        if self.options.prunes:
            pairs["Left to right against centre first"] = self.pair(
                "order", Order.LEFT, Order.CENTRE
            )
        return pairs | {f"Depth {shallow} against depth {deep}": self.pair("depth", shallow, deep)}

    def _two_depths(self) -> tuple[int, int]:
        deep = max(self.depth, 2)
        return deep - 1, deep


def examples() -> dict[str, Scene]:
    scene = Connect4SearchDemo.scene(Connect4Options())
    return {
        "A first search: two moves ahead": scene.but(moves="44", depth=2),
        "The trap after 443: depth 3 misses it": scene.but(depth=3),
        "The trap after 443: depth 4 sees it": scene,
        "The trap after 443: minimax scores every column": scene.but(search=Search.MINIMAX),
        "Negamax: a forced win": scene.but(moves="4433", depth=3, notation=Notation.NEGAMAX),
        "Remembering positions": scene.but(moves="", depth=5, remember=True),
    }
