"""Connect 4 as a game to search, and the options of such a search."""

from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache, partial
from random import Random

from recursion_core.errors import InputError
from recursion_core.games.connect4.evaluation import evaluate
from recursion_core.games.connect4.position import (
    CELLS,
    CENTRE_FIRST,
    COLUMNS,
    Position,
    has_won,
    is_over,
    legal_columns,
    parse_moves,
    play,
    player_to_move,
    position_after,
)
from recursion_core.games.search import SearchOptions

_MOST_KEPT = 20_000


class Order(StrEnum):
    LEFT = "left"
    CENTRE = "centre"
    SHUFFLED = "shuffled"  # By the seed. It decides between equally good moves.


class Connect4Options(SearchOptions, frozen=True):
    moves: str = "443"
    depth: int = 4
    order: Order = Order.CENTRE
    seed: int = 0


class Connect4:
    play = staticmethod(play)

    def __init__(self, start: Position, order: Order = Order.LEFT, seed: int = 0) -> None:
        self.start = start
        self.alice = player_to_move(start)
        # Different moves often lead to one position.
        self._moves = lru_cache(_MOST_KEPT)(partial(_moves, _columns(order, seed)))
        self._evaluate = lru_cache(_MOST_KEPT)(evaluate)

    def moves(self, position: Position) -> Sequence[int]:
        return self._moves(position)

    def score(self, position: Position) -> int:
        value = self._evaluate(position)
        return -value if self.alice_to_move(position) else value

    def alice_to_move(self, position: Position) -> bool:
        return player_to_move(position) == self.alice


def _moves(columns: tuple[int, ...], position: Position) -> Sequence[int]:
    return () if has_won(position) else tuple(legal_columns(position, columns))


def _columns(order: Order, seed: int) -> tuple[int, ...]:
    if order is Order.SHUFFLED:
        random = Random(seed).random  # Unlike `shuffle`, this is the same in every Python.
        return tuple(sorted(COLUMNS, key=lambda _: random()))
    return CENTRE_FIRST if order is Order.CENTRE else COLUMNS


def game_to_search(options: Connect4Options, most_depth: int = CELLS) -> Connect4:
    if not 1 <= options.depth <= most_depth:
        raise InputError(f"The depth must be from 1 to {most_depth}, not {options.depth:,}.")
    moves = parse_moves(options.moves)
    start = position_after(moves)
    if is_over(start):
        ending = "won" if has_won(start) else "drawn"
        raise InputError(
            f"The game was {ending} at move {len(moves)}, so no move is left to choose."
        )
    return Connect4(start, options.order, options.seed)
