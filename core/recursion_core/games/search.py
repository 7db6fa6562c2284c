"""The switches that choose a search, and the way to run one without recording it."""

from collections.abc import Callable
from enum import StrEnum
from math import inf

from msgspec import Struct

from recursion_core.games import alphabeta, minimax
from recursion_core.games.game import Game
from recursion_core.games.searched_game import SearchedGame
from recursion_core.progress import Progress
from recursion_core.tracing import Options


class Search(StrEnum):
    MINIMAX = "minimax"
    ALPHABETA = "alphabeta"


class Notation(StrEnum):
    MAXMIN = "maxmin"
    NEGAMAX = "negamax"


class SearchOptions(Options, frozen=True):
    search: Search = Search.ALPHABETA
    notation: Notation = Notation.MAXMIN
    remember: bool = False

    @property
    def prunes(self) -> bool:
        return self.search is Search.ALPHABETA

    @property
    def negamax(self) -> bool:
        return self.notation is Notation.NEGAMAX

    @property
    def functions(self) -> tuple[Callable[..., float], ...]:
        """The first searches Alice's nodes, and the last searches Bob's."""
        module = alphabeta if self.prunes else minimax
        return (module.negamax,) if self.negamax else (module.maximin, module.minimax)

    def window(self, alpha: float = -inf, beta: float = inf) -> tuple[float, ...]:
        """The arguments that follow the depth."""
        return (alpha, beta) if self.prunes else ()


class Outcome(Struct, frozen=True):
    best: int | None  # The first searched of the best moves. None if the game is over.
    value: float  # For Alice, in either notation.
    nodes: int  # The root included.
    met_limit: bool  # Some position was scored before its game was over.


def search(
    game: Game, depth: int, options: SearchOptions, progress: Progress | None = None
) -> Outcome:
    """Look `depth` moves ahead. The root's loop stands here so that it can keep the best move."""
    searched = SearchedGame(game, options.negamax, options.remember, progress or Progress())
    moves = searched.moves(game.start)
    if depth == 0 or not moves:
        return Outcome(None, game.score(game.start), searched.nodes, bool(moves))
    # In the loop, values are for the player who moves at the root.
    alices = game.alice_to_move(game.start)
    sign, below = (1, options.functions[-1]) if alices else (-1, options.functions[0])
    best, alpha = None, -inf
    for move in moves:
        turned = options.negamax or not alices
        window = options.window(beta=-alpha) if turned else options.window(alpha)
        value = below(searched, game.play(game.start, move), depth - 1, *window)
        value *= 1 if options.negamax else sign
        if value > alpha:
            best, alpha = move, value
    return Outcome(best, sign * alpha, searched.nodes, searched.met_limit)
