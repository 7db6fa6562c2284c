"""A game of tic-tac-toe against the computer."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from recursion_core.errors import InputError
from recursion_core.games.live import HUMAN, GameOptions, LiveDemo
from recursion_core.games.tictactoe import board
from recursion_core.games.tictactoe.game import best_play
from recursion_core.key_names import native
from recursion_core.progress import Progress
from recursion_core.tracing import Caption, Snapshot, Tone

COMPUTER = "computer"


class TicTacToeGameOptions(GameOptions, frozen=True):
    players: tuple[str, str] = (HUMAN, COMPUTER)


class GameDemo(LiveDemo[TicTacToeGameOptions]):
    name = "tictactoe-game"
    options_type = TicTacToeGameOptions
    title = "Tic-tac-toe"
    sides = board.MARKS
    levels: ClassVar[Mapping[str, str]] = {COMPUTER: "Computer"}
    start = board.EMPTY

    @staticmethod
    def play(position: int, move: int) -> int:
        if move not in board.SQUARES:
            raise InputError(f"The squares are numbered 1 to 9, so there is no square {move}.")
        if move not in board.legal_moves(position):
            raise InputError(f"Square {move}, {board.square_name(move)}, is taken.")
        return board.play(position, move)

    @staticmethod
    def legal(position: int) -> Sequence[int]:
        return board.legal_moves(position)

    @staticmethod
    def choose(moves: str, level: str, progress: Progress) -> int:
        move = best_play(GameDemo.positions_of(moves)[-1], progress).best
        assert move is not None
        return move

    @staticmethod
    def move_name(move: int) -> str:
        return board.square_name(move)

    def introduction(self) -> str:
        if self.options.players[0] == COMPUTER:
            return "The computer is X, and moves first."
        return native(
            "X moves first. Click a square, press its number, or choose with PgUp and PgDn."
        )

    def caption(self, now: Snapshot) -> Caption:
        played = self.played(now)
        position, mover = self.positions[played], self.sides[(played - 1) % 2]
        who = mover if self.options.maker(played) == HUMAN else f"The computer, as {mover},"
        move = f"{who} takes {self.move_name(self.moves[played - 1])}."
        if self.legal(position):
            return Caption(f"{move} {self.sides[played % 2]} is to move.")
        return Caption(f"{move} {self.verdict(position).text}", Tone.DONE)

    def verdict(self, result: int) -> Caption:
        if board.winning_lines(result):
            winner = self.sides[1 - board.side_to_move(result)]
            return Caption(f"{winner} has three in a row and wins.", Tone.DONE)
        if self.legal(result):
            return Caption(f"{self.sides[board.side_to_move(result)]} is to move.")
        return Caption("The board is full: a draw.", Tone.DONE)


def game_from(position: int) -> TicTacToeGameOptions:
    """A human is to move, against the computer."""
    players = (COMPUTER, HUMAN) if board.side_to_move(position) else (HUMAN, COMPUTER)
    return TicTacToeGameOptions(moves="".join(map(str, board.moves_to(position))), players=players)
