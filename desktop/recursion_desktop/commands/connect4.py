"""`recursion-lab connect4`: the move that a depth-limited search chooses, and why."""

import argparse

from recursion_core.games.connect4.evaluation import moves_to_win
from recursion_core.games.connect4.position import COLUMNS, format_moves
from recursion_core.games.connect4.reasons import Reasons
from recursion_core.games.connect4.searching import Connect4Options, Order, game_to_search
from recursion_core.games.connect4.verdicts import Verdict, judge
from recursion_core.games.search import Search, search
from recursion_core.words import counted
from recursion_desktop.commands.console import Console
from recursion_desktop.commands.search_flag import add_search_flag


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "moves", nargs="*", metavar="MOVES", help="the columns played so far, such as 4453"
    )
    parser.add_argument(
        "--depth", type=int, required=True, metavar="D", help="how many moves to look ahead"
    )
    add_search_flag(parser)
    parser.add_argument(
        "--order",
        choices=[Order.LEFT.value, Order.CENTRE.value],
        default=Order.CENTRE,
        help="which columns are tried first (default: centre)",
    )
    parser.add_argument(
        "--remember", action="store_true", help="do not search again a position already seen"
    )
    parser.epilog = (
        "The value is for the player to move. A win is 1000 less the discs on the board at the "
        "end, and a loss is its negative. Of equally good moves, the first searched is chosen."
    )


def run(args: argparse.Namespace, console: Console) -> int:
    options = Connect4Options(
        moves="".join(args.moves),
        depth=args.depth,
        search=Search(args.search),
        order=Order(args.order),
        remember=args.remember,
    )
    game = game_to_search(options)
    outcome = search(game, options.depth, options, console.progress)
    if moves := moves_to_win(outcome.value, game.start):
        meaning = f"{'wins' if outcome.value > 0 else 'loses'} in {moves}"
    else:
        meaning = "an estimate" if outcome.met_limit else "a draw"
    assert outcome.best
    verdicts = judge(game.start, options.depth, console.progress)
    reason = Reasons(game.start, verdicts, outcome.best).choice()
    columns = [_as_json(verdicts[column]) if column in verdicts else None for column in COLUMNS]
    found = {"best": outcome.best, "value": outcome.value, "nodes": outcome.nodes}
    lines = [
        f"Column {outcome.best}, value {outcome.value} ({meaning}), "
        f"{counted(outcome.nodes, 'node')}.",
        reason.replace("−", "-"),
        *(
            f"{column}: {v.outcome or f'estimate {v.value}':<13} line {format_moves(v.line)}"
            for column, v in verdicts.items()
        ),
    ]
    console.result(found | {"columns": columns, "reason": reason}, "\n".join(lines))
    return 0


def _as_json(verdict: Verdict) -> dict[str, object]:
    return {
        "verdict": verdict.kind,
        "in": verdict.moves,
        "value": verdict.value,
        "line": verdict.line,
    }
