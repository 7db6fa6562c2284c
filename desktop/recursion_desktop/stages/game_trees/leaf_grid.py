"""A place for every leaf of a tree, such that whatever one cut skips lies together.

Each level divides its node's rectangle among the children, either across or down. Leaves
that would be slivers are set in rows instead.
"""

import math
from collections import Counter
from itertools import product

from PySide6.QtCore import QRectF

from recursion_core.games.trees.tree import Path, Tree
from recursion_desktop.drawing.canvas import inset

_ROOMY = 34  # A leaf this wide can show its value, so the leaves keep to one row.
_SLIVER = 12
_MOST_TALL = 1.7  # Of such a leaf's width.


def place_nodes(tree: Tree, depth: int, area: QRectF) -> dict[Path, QRectF]:
    """Down to the depth limit. The root's children always stand side by side."""
    total = tree.leaves(depth)
    if area.width() / total >= _ROOMY:
        across = (True,) * depth
        height = min(area.height(), area.width() / total * _MOST_TALL)
        area = QRectF(area.left(), area.top(), area.width(), height)
    else:
        across = _squarest(tree, depth, area)
    places: dict[Path, QRectF] = {}

    def place(node: Tree, path: Path, rect: QRectF) -> None:
        places[path], level = rect, len(path)
        if level == depth or not node.children:
            return
        weights: list[float] = [child.leaves(depth - level - 1) for child in node.children]
        if not path:  # Each of the root's children needs room for its own node.
            weights = [max(weight, total / len(weights) / 2) for weight in weights]
        else:
            rect = inset(rect, min(rect.width() * 0.04, 8), min(rect.height() * 0.04, 4))
        count = len(weights)
        cell = _part(rect, 0, 1 / count, across[level])
        sides = sorted((cell.width(), cell.height()))
        if 0 < level == depth - 1 and 0 < sides[0] < min(_SLIVER, sides[1] / 3):
            places.update(((*path, n), each) for n, each in enumerate(_in_rows(rect, count), 1))
            return
        start, whole = 0.0, sum(weights)
        for move, (child, weight) in enumerate(zip(node.children, weights, strict=True), start=1):
            part = _part(rect, start / whole, weight / whole, across[level])
            place(child, (*path, move), part)
            start += weight

    place(tree, (), area)
    return places


def _part(rect: QRectF, start: float, share: float, across: bool) -> QRectF:
    x, y, width, height = rect.x(), rect.y(), rect.width(), rect.height()
    if across:
        return QRectF(x + start * width, y, share * width, height)
    return QRectF(x, y + start * height, width, share * height)


def _in_rows(rect: QRectF, count: int) -> list[QRectF]:
    columns = min(count, math.ceil(math.sqrt(count * rect.width() / rect.height())))
    rows = math.ceil(count / columns)
    lines = (_part(rect, row / rows, 1 / rows, across=False) for row in range(rows))
    cells = [_part(line, n / columns, 1 / columns, True) for line in lines for n in range(columns)]
    return cells[:count]


def _squarest(tree: Tree, depth: int, area: QRectF) -> tuple[bool, ...]:
    """Which levels to divide across, so that the shorter side of a leaf is longest."""
    nodes = Counter(len(path) for path, _ in tree.walk())
    parents = Counter(len(path) for path, node in tree.walk() if node.children)

    def shorter_side(across: tuple[bool, ...]) -> float:
        sides = [area.height(), area.width()]
        for level, way in enumerate(across):
            sides[way] /= nodes[level + 1] / parents[level]
        return round(min(sides), 3)

    ways = ((True, *rest) for rest in product((True, False), repeat=depth - 1))
    return max(ways, key=shorter_side)
