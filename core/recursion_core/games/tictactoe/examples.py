"""The games and positions that are ready to show."""

from recursion_core.games.live import HUMAN
from recursion_core.games.search import Search
from recursion_core.games.tictactoe.game_demo import COMPUTER, GameDemo, TicTacToeGameOptions
from recursion_core.games.tictactoe.search_demo import TicTacToeOptions, TicTacToeSearchDemo
from recursion_core.tracing import Scene


def examples() -> dict[str, Scene]:
    game = GameDemo.scene(TicTacToeGameOptions())
    tree = TicTacToeSearchDemo.scene(TicTacToeOptions())
    return {
        "Tic-tac-toe: play the computer": game,
        "Tic-tac-toe: the computer starts": game.but(players=(COMPUTER, HUMAN)),
        "Tic-tac-toe: the last three moves": tree,
        "Tic-tac-toe: a fork": tree.but(board="X.O/.O./..X", search=Search.ALPHABETA),
        "Tic-tac-toe: the quickest win": tree.but(board="XOO/X../..."),
        "Tic-tac-toe: the whole game": tree.but(
            board=".../.../...", search=Search.ALPHABETA, remember=True
        ),
    }
