"""The game tree of any tic-tac-toe position."""

from recursion_core.games.search import Search, SearchOptions
from recursion_core.games.search_demo import SearchDemo
from recursion_core.games.search_tree import Node
from recursion_core.games.tictactoe.board import (
    MARKS,
    read_board,
    side_to_move,
    square_name,
    winning_lines,
    write_board,
)
from recursion_core.games.tictactoe.game import LONGEST_GAME, WIN, TicTacToe, forecast
from recursion_core.progress import Progress
from recursion_core.tracing import Call, Scene


class TicTacToeOptions(SearchOptions, frozen=True):
    search: Search = Search.MINIMAX
    board: str = "O.X/X../XOO"


class TicTacToeSearchDemo(SearchDemo[TicTacToeOptions]):
    name = "tictactoe-search"
    options_type = TicTacToeOptions

    def set_up(self, progress: Progress) -> tuple[TicTacToe, int]:
        position = read_board(self.options.board)
        side = side_to_move(position)
        self.players = MARKS[side], MARKS[1 - side]
        return TicTacToe(position), LONGEST_GAME - position.bit_count()

    def introduction(self) -> str:
        if self.game.moves(self.game.start):
            return super().introduction()
        return "This game is over already, so its tree is a single leaf."

    def move_name(self, position: int, move: int) -> str:
        return square_name(move)

    def node_label(self, node: Node) -> str:
        return ""

    def game_over(self, node: Node) -> str:
        if not winning_lines(node.position):
            return "The board is full, a draw"
        winner, marks = self.players[node.is_alices], node.position.bit_count()
        return f"{winner} has three in a row, worth {WIN} less the {marks} marks played"

    def meaning(self, value: float) -> str:
        return forecast(self.game.start, value)

    def call_label(self, call: Call) -> str:
        return write_board(call.arguments["node"])


def search_of(position: int) -> Scene:
    """The very search that chooses the computer's move."""
    options = TicTacToeOptions(board=write_board(position), search=Search.ALPHABETA)
    return TicTacToeSearchDemo.scene(options)
