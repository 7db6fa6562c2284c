"""`recursion-lab tictactoe BOARD`: the best move, and how the game ends with best play."""

from argparse import ArgumentParser, Namespace

from recursion_core.games.tictactoe.board import (
    MARKS,
    read_board,
    row_and_column,
    side_to_move,
    square_name,
)
from recursion_core.games.tictactoe.game import best_play, forecast
from recursion_desktop.commands.console import Console


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "board", metavar="BOARD", help="three rows of X, O and dots, such as XOO/X../..."
    )


def run(args: Namespace, console: Console) -> int:
    position = read_board(args.board)
    found = best_play(position, console.progress)
    mover, ending = MARKS[side_to_move(position)], forecast(position, found.value)
    outcome = "win" if found.value > 0 else "loss" if found.value < 0 else "draw"
    if found.best is None:
        best, text = None, f"The game is over: {ending}."
    else:
        best = row_and_column(found.best)
        text = f"{mover} plays {best}, {square_name(found.best)}. With best play: {ending}."
    console.result({"best": best, "outcome": outcome, "to_move": mover}, text)
    return 0
