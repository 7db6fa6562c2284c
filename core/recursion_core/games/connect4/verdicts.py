"""What one depth can say of every column.

The search that chooses a move cuts a column short once it is known to be no better than another.
Here each column is scored in full, so that no value is only a bound.
"""

from collections.abc import Mapping
from math import inf
from typing import Literal

from msgspec import Struct

from recursion_core.games.alphabeta import negamax
from recursion_core.games.connect4.evaluation import moves_to_win
from recursion_core.games.connect4.position import (
    CELLS,
    CENTRE_FIRST,
    Position,
    disc_count,
    is_over,
    legal_columns,
    play,
    threats,
)
from recursion_core.games.connect4.searching import Connect4, Order
from recursion_core.games.searched_game import SearchedGame
from recursion_core.progress import Progress
from recursion_core.tracing import Tone

Kind = Literal["wins", "loses", "draws", "open"]  # Open if this depth cannot tell.


class Verdict(Struct, frozen=True):
    """For the player who would choose the column."""

    kind: Kind
    moves: int | None  # The winner's own, as in "mate in 2".
    value: int
    line: tuple[int, ...] = ()  # Best play as far as the search looks, from this column on.

    @property
    def tone(self) -> Tone:
        return {"wins": Tone.DONE, "loses": Tone.CONFLICT}.get(self.kind, Tone.PLAIN)

    @property
    def outcome(self) -> str:
        """`wins in 2`, `loses in 1`, `draw`, or nothing if it is open."""
        if self.moves:
            return f"{self.kind} in {self.moves}"
        return "draw" if self.kind == "draws" else ""


Verdicts = Mapping[int, Verdict]  # Of each column that has room, from left to right.


def judge(position: Position, depth: int, progress: Progress) -> Verdicts:
    """The game must not be over."""
    game = SearchedGame(
        Connect4(position, Order.CENTRE), negamax=True, remember=True, progress=progress
    )
    sees_the_end = disc_count(position) + depth >= CELLS

    def verdict(column: int) -> Verdict:
        child = play(position, column)
        value = int(negamax(game, child, depth - 1, -inf, inf))
        line = (column, *_best_play(game, child, depth - 1, value))
        if moves := moves_to_win(value, position):
            return Verdict("wins" if value > 0 else "loses", moves, value, line)
        return Verdict("draws" if sees_the_end else "open", None, value, line)

    return {column: verdict(column) for column in legal_columns(position)}


def _best_play(game: SearchedGame, position: Position, depth: int, value: int) -> tuple[int, ...]:
    """The moves that lead to a value, which is for the player who has just moved."""
    if depth == 0 or is_over(position):
        return ()
    # Of equal moves a block comes first, so that a loser is seen to try.
    columns = dict.fromkeys([*threats(position), *legal_columns(position, CENTRE_FIRST)])
    column = next(
        column
        for column in columns
        if negamax(game, play(position, column), depth - 1, value - 1, value + 1) == -value
    )
    return (column, *_best_play(game, play(position, column), depth - 1, -value))
