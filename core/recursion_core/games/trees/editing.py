"""Changes to a tree. Each returns a new one."""

from msgspec.structs import replace

from recursion_core.errors import InputError
from recursion_core.games.trees.tree import MOST_CHILDREN, MOST_LEVELS, MOST_NODES, Path, Tree


def _with(tree: Tree, path: Path, *nodes: Tree) -> Tree:
    """Put any number of nodes where one stands."""
    if not path:
        return nodes[0]
    children, place = list(tree.children), path[0] - 1
    children[place : place + 1] = [_with(children[place], path[1:], *nodes)] if path[1:] else nodes
    return replace(tree, children=tuple(children))


def with_label(tree: Tree, path: Path, label: float | None) -> Tree:
    node = tree.at(path)
    if label is None and not node.children:
        raise InputError("A leaf needs a value.")
    return _with(tree, path, replace(node, label=label))


def with_child(tree: Tree, path: Path, label: float) -> Tree:
    """Add a last child. A leaf that becomes a parent gives up its own value."""
    node = tree.at(path)
    if len(path) == MOST_LEVELS:
        raise InputError(f"A tree can have at most {MOST_LEVELS} levels below its root.")
    if len(node.children) == MOST_CHILDREN:
        raise InputError(f"A node can have at most {MOST_CHILDREN} children.")
    if sum(1 for _ in tree.walk()) == MOST_NODES:
        raise InputError(f"A tree can have at most {MOST_NODES:,} nodes.")
    estimate = node.label if node.children else None
    return _with(tree, path, Tree((*node.children, Tree(label=label)), estimate, node.name))


def without(tree: Tree, path: Path) -> Tree:
    """Remove a node and all below it. A parent that is left childless becomes a leaf."""
    if not path:
        raise InputError("The root cannot be removed.")
    if len(tree.at(path[:-1]).children) > 1:
        return _with(tree, path)
    if len(path) == 1:
        raise InputError("The root needs at least one child.")
    return _with(tree, path[:-1], Tree(label=tree.at(path).label or 0))


def moved(tree: Tree, path: Path, place: int) -> Tree:
    """Make a node child number `place` of its parent."""
    parent = tree.at(path[:-1])
    children = list(parent.children)
    children.insert(place - 1, children.pop(path[-1] - 1))
    return _with(tree, path[:-1], replace(parent, children=tuple(children)))
