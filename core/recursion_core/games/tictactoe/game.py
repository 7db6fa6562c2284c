"""Tic-tac-toe as the searches see it, and the move that they choose."""

from msgspec import Struct

from recursion_core.games.search import Outcome, SearchOptions, search
from recursion_core.games.tictactoe.board import (
    MARKS,
    legal_moves,
    play,
    side_to_move,
    winning_lines,
)
from recursion_core.progress import Progress
from recursion_core.words import counted

WIN = 10  # Less the marks on the board, so that a quicker win scores higher.
LONGEST_GAME = 9


class TicTacToe(Struct, frozen=True):
    start: int

    moves = staticmethod(legal_moves)
    play = staticmethod(play)

    def score(self, position: int) -> float:
        if not winning_lines(position):
            return 0
        worth = WIN - position.bit_count()
        return -worth if self.alice_to_move(position) else worth

    def alice_to_move(self, position: int) -> bool:
        return side_to_move(position) == side_to_move(self.start)


def best_play(position: int, progress: Progress | None = None) -> Outcome:
    """Alpha-beta to the end of the game. The value is for the player to move."""
    return search(TicTacToe(position), LONGEST_GAME, SearchOptions(), progress)


def forecast(position: int, value: float) -> str:
    """What a value for the player to move amounts to: "X wins in 2 moves", or "a draw"."""
    if not value:
        return "a draw"
    winner = MARKS[side_to_move(position) ^ (value < 0)]
    marks_to_come = WIN - int(abs(value)) - position.bit_count()
    if not marks_to_come:
        return f"{winner} has won"
    return f"{winner} wins in {counted((marks_to_come + 1) // 2, 'move')}"
