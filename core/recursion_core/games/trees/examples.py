"""The trees that are ready to show."""

from functools import cache
from typing import Any

from recursion_core.games.search import Notation, Search
from recursion_core.games.trees.demo import Root, TreeDemo, TreeOptions
from recursion_core.games.trees.text import read_tree, write_tree
from recursion_core.games.trees.tree import Tree
from recursion_core.tracing import Scene

# In negamax a, b and c come to −19, −2 and 5, and the first leaf of d rules it out.
ABCD = (
    "[[4, -7, 19, 0, 12, -3, 8], [-6, 2, -11, 1, -4, 0, -9], "
    "[-8, -12, -5, -14, -7, -10, -6], [3, -4, 10, 20, -18, 3, 10]]"
)


def _scene(tree: str, **options: Any) -> Scene:
    return TreeDemo.scene(TreeOptions(tree=tree, **options))


def _two_levels_deeper(tree: Tree) -> Tree:
    """Each leaf becomes a node of the same negamax value, with seven moves a level."""
    if tree.label is None:
        return Tree(tuple(map(_two_levels_deeper, tree.children)))
    rows = ([tree.label + reply - move for move in range(7)] for reply in range(7))
    return Tree(tuple(Tree(tuple(Tree(label=label) for label in row)) for row in rows))


FIRST = _scene("[[[0, 9], [4, 0]], [[9, 4], [0, 9]], [0, 9]]", search=Search.MINIMAX)


@cache
def examples() -> dict[str, Scene]:
    plain, negamax = {"search": Search.MINIMAX}, {"notation": Notation.NEGAMAX}
    numbers = "[[3, 12, 8], [2, 4, 6], [14, 5, 2]]"
    misleading = "[~6 [~7 [8, 5], ~5 [-9, -4]], ~2 [~3 [1, 4], ~2 [3, -2]]]"
    deeper = write_tree(_two_levels_deeper(read_tree(ABCD)))
    return {
        "Who wins? Leaves of 9, 0 and 4": FIRST,
        "Minimax with any numbers": _scene(numbers, **plain),
        "The same tree in negamax": _scene(
            "[[-3, -12, -8], [-2, -4, -6], [-14, -5, -2]]", **plain, **negamax
        ),
        "A depth limit that misleads": _scene(misleading, depth=2, **plain),
        "Alpha-beta": TreeDemo.scene(TreeOptions()),
        "Alpha-beta: the order matters": _scene(numbers),
        "Alpha-beta: a cut from far above": _scene("[5, [[[4, 1], [7, 6]], [[9, 4], 3]]]"),
        "Exam style: MIN at the root, ▲ and ▼": _scene(
            "[[4, 11, 7], [19, 1, 2], [12, 3, 5]]",
            root=Root.MIN,
            players=("MAX", "MIN"),
            triangles=True,
        ),
        "Negamax pruning: a, b, c, d": _scene(ABCD, **negamax),
        "Negamax pruning: two levels deeper": _scene(deeper, **negamax),
    }
