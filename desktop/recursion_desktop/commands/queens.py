"""`recursion-lab queens N`: the first solution, all of them, or only how many there are."""

from argparse import ArgumentParser, Namespace

from recursion_core.errors import InputError
from recursion_core.queens.board import Board, squares_of, written
from recursion_core.queens.counting import LARGEST_COUNTED, count_solutions
from recursion_core.queens.demo import LARGEST, QueensDemo, QueensOptions, read_size
from recursion_core.words import counted
from recursion_desktop.commands.console import Console

_LARGEST_LISTED = 12


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("size", metavar="N", help=f"the number of queens, from 1 to {LARGEST}")
    goal = parser.add_mutually_exclusive_group()
    goal.add_argument(
        "--all", action="store_true", help=f"list them all (N up to {_LARGEST_LISTED})"
    )
    goal.add_argument(
        "--count", action="store_true", help=f"only count (N up to {LARGEST_COUNTED})"
    )


def run(args: Namespace, console: Console) -> int:
    size = read_size(args.size, LARGEST_COUNTED if args.count else LARGEST)
    if args.count:
        count = count_solutions(size, console.progress)
        console.result({"count": count}, f"{_solutions(count, size)}.")
    else:
        _search(size, args.all, console)
    return 0


def _search(size: int, find_all: bool, console: Console) -> None:
    if find_all and size > _LARGEST_LISTED:
        raise InputError(
            f"--all stops at N = {_LARGEST_LISTED}; use --count, which goes to {LARGEST_COUNTED}."
        )
    options = QueensOptions(size=size, find="all" if find_all else "first")
    demo = QueensDemo(options, console.progress)
    tally = demo.tally(console.progress)
    solutions = tally.result.solutions

    lines = [written(solution) for solution in solutions]
    if find_all or not solutions:
        lines.append(f"{_solutions(len(solutions), size)}.")
    else:
        lines.append(Board(size, squares_of(solutions[0])).draw())
    lines.append(", ".join(demo.counters(tally)))
    data = {
        "solutions": solutions,
        "placements": tally.count("place"),
        "removals": tally.count("remove"),
        "tests": tally.count("test"),
    }
    console.result(data, "\n".join(lines))


def _solutions(count: int, size: int) -> str:
    return f"{counted(count, 'solution') if count else 'No solution'} for {counted(size, 'queen')}"
