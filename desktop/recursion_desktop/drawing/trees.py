"""Where the nodes of a tree go, and what is folded away when they do not all fit."""

from collections.abc import Callable, Hashable, Sequence
from typing import Generic, TypeVar
from weakref import ref

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF

N = TypeVar("N", bound=Hashable)


class Placed(Struct, Generic[N], eq=False, weakref=True):
    node: N
    row: int
    # Weak, since a cycle would keep a whole recording in memory until garbage is collected.
    _parent: "ref[Placed[N]] | None" = None
    x: float = 0.5  # From 0 at the left edge to 1 at the right.
    folded: bool = False  # It has children, and none of them is placed.
    paged: bool = False  # Only some of its children are placed.
    left_out: int = 0  # How many of its elder siblings there was no room for.
    children: "list[Placed[N]]" = []

    @property
    def parent(self) -> "Placed[N] | None":
        return self._parent() if self._parent else None

    def child(self, node: N) -> "Placed[N]":
        return Placed(node, self.row + 1, ref(self), self.x)


class TreeLayout(Struct, Generic[N], frozen=True):
    nodes: list[Placed[N]]  # Parents come before their children.
    rows: int
    columns: int  # No two nodes of a row are nearer than one column.
    rows_above: int = 0  # How many ancestors of the top node there was no room for.

    def centre(self, placed: Placed[N], area: QRectF) -> QPointF:
        y = (placed.row + 0.5) / self.rows
        return QPointF(area.left() + placed.x * area.width(), area.top() + y * area.height())


def whole_tree(
    root: N, children: Callable[[N], Sequence[N]], columns: int, rows: int
) -> TreeLayout[N] | None:
    """Each leaf in a column of its own and each parent over its children, if that fits."""
    nodes: list[Placed[N]] = []
    leaves = 0
    waiting = [Placed(root, 0)]
    while waiting:
        placed = waiting.pop()
        nodes.append(placed)
        below = children(placed.node)
        if placed.row >= rows or leaves + len(waiting) + max(1, len(below)) > columns:
            return None
        placed.children = [placed.child(child) for child in below]
        waiting += reversed(placed.children)
        if not below:
            placed.x = leaves + 0.5
            leaves += 1
    for placed in reversed(nodes):
        if placed.children:
            placed.x = (placed.children[0].x + placed.children[-1].x) / 2
        else:
            placed.x /= leaves
    return TreeLayout(nodes, max(placed.row for placed in nodes) + 1, leaves)


def tree_around(
    path: Sequence[N],
    children: Callable[[N], Sequence[N]],
    columns: int,
    rows: int,
    above: int = 0,
    *,
    margins: bool = False,
) -> TreeLayout[N]:
    """Unfold the rows that fit whole, and below those only along a path down from the root.

    `above` counts ancestors already dropped from the path. It must fit in `rows`.
    With `margins`, a family that is too wide for its row leaves half a column free at each end.
    """
    row = [Placed(path[0], 0)]
    nodes, crowded = list(row), False
    for depth in range(1, rows + 1):
        families = [(placed, children(placed.node)) for placed in row]
        crowded |= sum(len(family) for _, family in families) > columns
        on_path = path[depth - 1] if depth <= len(path) else None
        next_on_path = path[depth] if depth < len(path) else None
        row = []
        for parent, family in families:
            if depth == rows or (crowded and parent.node != on_path):
                parent.folded = bool(family)
            else:
                parent.paged = len(family) > columns
                row += _place_family(
                    parent, family, next_on_path, columns - (margins and parent.paged)
                )
        _spread(row, columns, margins and any(parent.paged for parent, _ in families))
        nodes += row
    return TreeLayout(nodes, rows, columns, above)


def _place_family(
    parent: Placed[N], family: Sequence[N], wanted: N | None, columns: int
) -> list[Placed[N]]:
    start = 0
    if len(family) > columns and wanted is not None:
        start = family.index(wanted) // columns * columns  # Page by page, to hold still.
    parent.children = [parent.child(n) for n in family[start : start + columns]]
    if start:
        parent.children[0].left_out = start
    return parent.children


def _spread(row: list[Placed[N]], columns: int, margins: bool) -> None:
    """Put each family as nearly under its parent as its neighbours and the edges allow."""
    if not row:
        return
    gap = 1 / columns
    margin = edge = gap if margins else gap / 2
    widest = min(1 / len(row), 1 / (row[0].row + 1))
    for placed in row:
        assert placed.parent
        family, middle = placed.parent.children, placed.parent.x
        reach = (len(family) - 1) / 2
        # Near an edge the whole family closes up, so that it stays evenly spaced.
        pitch = max(gap, min(widest, (min(middle, 1 - middle) - margin) / (reach or 1)))
        placed.x = middle + (family.index(placed) - reach) * pitch
    for placed in row:
        placed.x = max(placed.x, edge)
        edge = placed.x + gap
    edge = 1 - margin
    for placed in reversed(row):
        placed.x = min(placed.x, edge)
        edge = placed.x - gap
