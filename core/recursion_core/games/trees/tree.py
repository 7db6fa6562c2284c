"""A hand-made tree, and the same tree as a game that can be searched."""

from collections.abc import Iterator
from itertools import count, product
from string import ascii_lowercase

from msgspec import Struct
from msgspec.structs import replace

MOST_NODES = 5000
MOST_LEVELS = 12  # Below the root.
MOST_CHILDREN = 20

ALICE_WINS, DRAW, BOB_WINS = 9, 4, 0

Path = tuple[int, ...]  # Which child to take at each level, counting from 1.


class Tree(Struct, frozen=True):
    children: "tuple[Tree, ...]" = ()
    label: float | None = None  # A leaf's value, or the estimate given for an inner node.
    name: str = ""

    def at(self, path: Path) -> "Tree":
        return self.children[path[0] - 1].at(path[1:]) if path else self

    def walk(self, path: Path = ()) -> Iterator[tuple[Path, "Tree"]]:
        """Every node, each before its children."""
        yield path, self
        for move, child in enumerate(self.children, start=1):
            yield from child.walk((*path, move))

    @property
    def height(self) -> int:
        return max((child.height + 1 for child in self.children), default=0)

    def leaves(self, depth: int = MOST_LEVELS) -> int:
        """A node at the depth limit counts as one."""
        return sum(child.leaves(depth - 1) for child in self.children if depth) or 1


def named(tree: Tree) -> Tree:
    """Give the inner nodes below the root that have no name a, b, c…, level by level."""
    nodes = list(tree.walk())
    taken = {node.name for _, node in nodes}
    letters = ("".join(word) for size in count(1) for word in product(ascii_lowercase, repeat=size))
    nameless = [path for path, node in nodes if path and node.children and not node.name]
    free = (name for name in letters if name not in taken)
    names = dict(zip(sorted(nameless, key=len), free, strict=False))

    def rename(node: Tree, path: Path) -> Tree:
        children = (rename(child, (*path, n)) for n, child in enumerate(node.children, start=1))
        return Tree(tuple(children), node.label, names.get(path, node.name))

    return rename(tree, ())


def unnamed(tree: Tree) -> Tree:
    return Tree(tuple(map(unnamed, tree.children)), tree.label)


def in_other_notation(tree: Tree, bob_has_moved: bool = True) -> Tree:
    """The same game. The notations differ in sign wherever Bob has just moved."""
    children = tuple(in_other_notation(child, not bob_has_moved) for child in tree.children)
    turns = bob_has_moved and tree.label
    return replace(tree, children=children, label=-turns if turns else tree.label)


class TreeGame:
    """A position is a node's place in `Tree.walk`. The labels must be for Alice."""

    start = 0

    def __init__(self, tree: Tree, alice_starts: bool = True) -> None:
        self._alice_starts = alice_starts
        walked = list(tree.walk())
        self.paths, self.nodes = [path for path, _ in walked], [node for _, node in walked]
        self._positions = {path: position for position, path in enumerate(self.paths)}

    def moves(self, position: int) -> range:
        return range(1, len(self.nodes[position].children) + 1)

    def play(self, position: int, move: int) -> int:
        return self._positions[*self.paths[position], move]

    def score(self, position: int) -> float:
        return score(self.nodes[position])

    def alice_to_move(self, position: int) -> bool:
        return (len(self.paths[position]) % 2 == 0) == self._alice_starts


def score(tree: Tree) -> float:
    """A node's label. With none, the mean of the leaves below it stands in as an estimate."""
    if tree.label is not None:
        return tree.label
    # Exact, so that the order of the leaves cannot change it.
    from statistics import mean  # Slow to import, and only a depth limit needs it.

    return round(mean(score(node) for _, node in tree.walk() if not node.children), 1)


def true_value(tree: Tree, depth: int, alices: bool = True) -> float:
    """For Alice, from every node down to a depth, with nothing pruned."""
    if not depth or not tree.children:
        return score(tree)
    values = [true_value(child, depth - 1, not alices) for child in tree.children]
    return max(values) if alices else min(values)
