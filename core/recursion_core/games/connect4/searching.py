"""Connect 4 as a game to search, and the options of such a search."""

from enum import StrEnum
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
        self.columns = _columns(order, seed)

    def moves(self, position: Position) -> list[int]:
        return [] if has_won(position) else legal_columns(position, self.columns)

    def score(self, position: Position) -> int:
        return -evaluate(position) if self.alice_to_move(position) else evaluate(position)

    def alice_to_move(self, position: Position) -> bool:
        return player_to_move(position) == self.alice


def _columns(order: Order, seed: int) -> tuple[int, ...]:
    if order is Order.SHUFFLED:
        random = Random(seed).random  # Unlike `shuffle`, this is the same in every Python.
        return tuple(sorted(COLUMNS, key=lambda _: random()))
    return CENTRE_FIRST if order is Order.CENTRE else COLUMNS


def game_to_search(options: Connect4Options) -> Connect4:
    if not 1 <= options.depth <= CELLS:
        raise InputError(f"The depth must be from 1 to {CELLS}, not {options.depth:,}.")
    moves = parse_moves(options.moves)
    start = position_after(moves)
    if is_over(start):
        ending = "won" if has_won(start) else "drawn"
        raise InputError(
            f"The game was {ending} at move {len(moves)}, so no move is left to choose."
        )
    return Connect4(start, options.order, options.seed)
