"""`recursion-lab solve`: exact Connect 4 scores, one position a line."""

import argparse
import io
import sys
from collections.abc import Iterator

from recursion_core.errors import InputError
from recursion_core.games.connect4.perfect.analysis import column_scores
from recursion_core.games.connect4.perfect.solver import Solver
from recursion_core.games.connect4.position import format_moves, parse_moves, position_after
from recursion_core.words import uncapitalised
from recursion_desktop.commands.console import BAD_INPUT, Console

_BYTE_ORDER_MARK = "\ufeff"
_UTF_16_STARTS = (b"\xff", b"\xfe")  # As Windows PowerShell writes files. UTF-8 has neither byte.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--no-book", action="store_true", help="search without the opening book (slow early on)"
    )
    parser.add_argument(
        "--columns", action="store_true", help="also score each of the seven columns (- if full)"
    )
    parser.epilog = (
        "A position is its moves, such as 4453. An empty line is the empty board, and whatever "
        "follows the first space is ignored. A score is for the player to move: 0 for a draw, "
        "else 22 less the number of discs the winner has played at the end, negative for a loss."
    )


def run(args: argparse.Namespace, console: Console) -> int:
    solver = Solver(book=not args.no_book)
    status = 0
    for number, line in enumerate(_input_lines(), start=1):
        try:
            moves = parse_moves(line.replace("\t", " ").partition(" ")[0])
        except InputError as error:
            reason = str(error)
            console.error(f"Line {number}: {uncapitalised(reason)}")
            status = BAD_INPUT
        else:
            _answer(moves, args.columns, solver, console)
    return status


def _input_lines() -> Iterator[str]:
    """Each line as it arrives. A byte that is not text spoils only its own line."""
    if sys.stdin is None:
        raise InputError("There is no standard input to read positions from.")
    if isinstance(sys.stdin, io.TextIOWrapper):
        source = sys.stdin.buffer
        start = source.peek(1) if isinstance(source, io.BufferedReader) else b""
        encoding = "utf-16" if start.startswith(_UTF_16_STARTS) else "utf-8"
        sys.stdin.reconfigure(encoding=encoding, errors="replace", newline=None)
    for line in sys.stdin:
        yield line.removeprefix(_BYTE_ORDER_MARK)  # On any line, since files get joined.


def _answer(moves: tuple[int, ...], with_columns: bool, solver: Solver, console: Console) -> None:
    position = position_after(moves)
    columns = column_scores(position, console.progress, solver) if with_columns else ()
    playable = [score for score in columns if score is not None]
    score = max(playable) if playable else solver.score(position, console.progress)

    data: dict[str, object] = {"moves": format_moves(moves), "score": score}
    if with_columns:
        data["columns"] = columns
    shown = ["-" if each is None else str(each) for each in (score, *columns)]
    console.result(data, " ".join([format_moves(moves), *shown]))
