"""`recursion-lab tree TEXT`: a hand-made tree's value, its best move and the leaves read."""

from argparse import ArgumentParser, Namespace

from recursion_core.games.search import Search, SearchOptions, search
from recursion_core.games.trees.demo import Root, root_named
from recursion_core.games.trees.text import read_tree, write_number
from recursion_core.games.trees.tree import Tree, TreeGame
from recursion_core.words import counted, quoted
from recursion_desktop.commands.console import Console
from recursion_desktop.commands.search_flag import add_search_flag


class _WatchedGame(TreeGame):
    """Takes down each leaf that the search reads."""

    def __init__(self, tree: Tree, alice_starts: bool) -> None:
        super().__init__(tree, alice_starts)
        self.read: list[float] = []

    def score(self, position: int) -> float:
        self.read.append(super().score(position))
        return self.read[-1]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "text", nargs="+", metavar="TEXT", help='nested lists, such as "[[3, 5], [2, 9]]"'
    )
    parser.add_argument(
        "--root",
        choices=[each.value for each in Root],
        default=Root.MAX,
        help="who moves at the root (default: max)",
    )
    add_search_flag(parser)


def run(args: Namespace, console: Console) -> int:
    tree, root = read_tree(" ".join(args.text)), Root(args.root)
    if meant := root_named(tree, root):
        console.warn(
            f"{quoted(tree.name)} is only the root’s name: it is searched as {root.upper()}. "
            f"For {meant.upper()}, give --root {meant}."
        )
    game = _WatchedGame(tree, alice_starts=root is Root.MAX)
    found = search(game, tree.height, SearchOptions(search=Search(args.search)), console.progress)
    assert found.best
    move = tree.children[found.best - 1].name or f"leaf {found.best}"
    console.result(
        {"value": found.value, "best": found.best - 1, "leaves": game.read},
        f"{root.upper()} picks {move}, worth {write_number(found.value)}.\n"
        f"Read {len(game.read):,} of {counted(tree.leaves(), 'leaf', 'leaves')}: "
        + ", ".join(map(write_number, game.read)),
    )
    return 0
