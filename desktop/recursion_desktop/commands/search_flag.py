"""`--search`, for `connect4` and for `tree`."""

from argparse import ArgumentParser

from recursion_core.games.search import Search


def add_search_flag(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--search",
        choices=[each.value for each in Search],
        default=Search.ALPHABETA,
        help="default: alphabeta",
    )
