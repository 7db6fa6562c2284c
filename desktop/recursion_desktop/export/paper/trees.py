"""Trees with room to write in their nodes, and the rows of a mergesort."""

from collections.abc import Iterator

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF

from recursion_core.tasks.task import Branch, Code, Merges, Tree
from recursion_desktop.drawing.canvas import Align, Canvas, between, centred
from recursion_desktop.drawing.text import fitting_size, text_width
from recursion_desktop.export.paper.boards import board_box
from recursion_desktop.export.paper.boxes import Box
from recursion_desktop.export.paper.words import code_box

_SIZE = 12
_GAP_ACROSS = 5
_GUTTER = 56  # For the names of the levels.
_MOST_SQUEEZED = 1.3  # A key that is wider than the page by more is given as an outline.
_ROOM_TO_DRAW = 240  # At the least.
_OUTLINE_ROW = 22  # For each call of a tree that is too wide for the page.


class _Node(Struct):
    branch: Branch
    level: int
    width: float
    height: float
    children: "list[_Node]"
    x: float = 0

    def walk(self) -> Iterator["_Node"]:
        yield self
        for child in self.children:
            yield from child.walk()


def _size(branch: Branch) -> tuple[float, float]:
    if branch.board:
        return 43, 66
    if not branch.text:
        return {"box": (44, 30), "circle": (48, 34)}.get(branch.shape, (60, 44))
    width = max(text_width(branch.text, _SIZE), text_width(f"→ {branch.answer}", _SIZE, True))
    if branch.shape == "circle":
        return max(28, width + 12), 28
    if not branch.answer:
        return max(22, text_width(branch.text, _SIZE) + 7), 24
    return width + 10, 36


def _place(branch: Branch, level: int, left: float) -> tuple[_Node, float]:
    """Each subtree has a strip of its own, from `left` to the edge that is returned."""
    node, right, middles = _Node(branch, level, *_size(branch), []), left, []
    for child in branch.children:
        if child is None:
            middles.append(right + 14)
            right += 28
        else:
            below, right = _place(child, level + 1, right)
            node.children.append(below)
            middles.append(below.x)
    half = (node.width + _GAP_ACROSS) / 2
    node.x = (middles[0] + middles[-1]) / 2 if middles else left + half
    if (shift := left + half - node.x) > 0:
        for each in node.walk():
            each.x += shift
        right += shift
    return node, max(right, node.x + half)


def tree_box(tree: Tree, width: float, key: bool) -> Box:
    root, span = _place(tree.root, 0, 0)
    nodes, gutter = list(root.walk()), _GUTTER * bool(tree.levels)
    is_chain = all(len(node.children) < 2 for node in nodes)
    stretch = 1 if is_chain else min(max(1, (width - gutter) / span), 2 if gutter else 1.3)
    tallest = max(node.height for node in nodes)
    pitch = tallest + (12 if is_chain else 32 if gutter else 20)
    names = 14 * any(node.branch.name and not node.children for node in nodes)
    height = pitch * max(node.level for node in nodes) + tallest + names

    def centre(node: _Node) -> QPointF:
        return QPointF(gutter + node.x * stretch, tallest / 2 + node.level * pitch)

    def draw(canvas: Canvas) -> None:
        for level, name in enumerate(tree.levels):
            room = QRectF(0, tallest / 2 + level * pitch - 16, gutter, 32)
            canvas.paragraph(name, room, 11, canvas.theme.finished)
        for node in nodes:
            for child in node.children:
                _paint_edge(canvas, node, child, centre(node), centre(child), key)
        for node in nodes:
            _paint_node(canvas, node, centred(centre(node), node.width, node.height), key)

    is_outline = tree.is_answer and span > _MOST_SQUEEZED * width
    if tree.is_answer and not key:
        needed = len(nodes) * _OUTLINE_ROW if is_outline else height * 1.2
        return _room_to_draw(width, max(_ROOM_TO_DRAW, needed))
    if is_outline:
        return code_box(Code(tuple(_outline(nodes))))
    return Box(gutter + span * stretch, height, draw)


def _outline(nodes: list[_Node]) -> Iterator[str]:
    for node in nodes:
        answer = node.branch.answer
        yield "│  " * node.level + node.branch.text + (answer and f" → {answer}")


def _room_to_draw(width: float, height: float) -> Box:
    room = QRectF(0, 0, width, height)
    return Box(width, height, lambda c: c.box(room, None, c.theme.border, 0.6, dashed=True))


def _paint_edge(
    canvas: Canvas, node: _Node, child: _Node, top: QPointF, bottom: QPointF, key: bool
) -> None:
    ink, skipped = canvas.theme.text, key and child.branch.skipped
    if not (node.branch.text and node.branch.shape == "circle"):
        top, bottom = top + QPointF(0, node.height / 2), bottom - QPointF(0, child.height / 2)
    canvas.line(top, bottom, ink, 0.9, dashed=skipped)
    if skipped and not node.branch.skipped:
        at = between(top, bottom, 0.68)
        for arm in (QPointF(5, 5), QPointF(5, -5)):
            canvas.line(at - arm, at + arm, ink, 2)


def _paint_node(canvas: Canvas, node: _Node, rect: QRectF, key: bool) -> None:
    branch, theme, at = node.branch, canvas.theme, rect.center()
    skipped = key and branch.skipped
    if branch.board:
        board_box(branch.board, key).paint(canvas, rect.topLeft() + QPointF(2, 0))
        rect = rect.adjusted(2, 42, -2, 0)
        at = rect.center()
    if branch.shape in ("up", "down"):
        base, tip = (rect.bottom(), rect.top())[:: 1 if branch.shape == "up" else -1]
        corners = [QPointF(rect.left(), base), QPointF(rect.right(), base), QPointF(at.x(), tip)]
        canvas.shape(corners, theme.card, theme.text, 1)
        at = QPointF(at.x(), base + (tip - base) * 0.27)
    else:
        radius = rect.height() / 2 if branch.shape == "circle" else 3
        canvas.box(rect, theme.card, theme.text, 1, radius=radius, dashed=skipped)
    if branch.text and branch.answer:
        canvas.text(branch.text, at - QPointF(0, 8), _SIZE)
        canvas.text(f"→ {branch.answer}", at + QPointF(0, 8), _SIZE, bold=True)
    elif branch.text:
        canvas.text(branch.text, at, _SIZE)
    elif key:
        size = fitting_size(branch.answer, 38, _SIZE + 1, bold=True)
        canvas.text(branch.answer, at, size, bold=True)
    if branch.children:
        beside = QPointF(rect.left() - 3, rect.top() + 5)
        canvas.text(branch.name, beside, _SIZE, align=Align.RIGHT, width=70)
    else:
        canvas.text(branch.name, QPointF(at.x(), rect.bottom() + 9), 10, width=rect.width() + 24)


def merges_box(merges: Merges, width: float, key: bool) -> Box:
    ((_, items),) = merges.rows[0]
    cell = max(30, *(text_width(item, _SIZE + 1, bold=True) + 8 for item in items))
    slot = max(cell + 6, min(cell * 1.5, (width - _GUTTER) / len(items)))
    pitch, height, turn = 42, 26, len(merges.rows) // 2
    runs = [
        (level, range(start, start + len(run)), run)
        for level, row in enumerate(merges.rows)
        for start, run in row
    ]

    def rect(level: int, places: range) -> QRectF:
        x = _GUTTER + (places.start + places.stop) / 2 * slot
        return centred(QPointF(x, level * pitch + height / 2), cell * len(places), height)

    def draw(canvas: Canvas) -> None:
        theme = canvas.theme
        for name, level in (("Split", 1), ("Merge", turn + 1)):
            at = QPointF(0, level * pitch + height / 2)
            canvas.text(name, at, 11, theme.finished, align=Align.LEFT)
        for level, places, _ in runs:
            here = rect(level, places)
            below = [
                (n, p)
                for n, p, _ in runs
                if n > level and p[0] <= places[-1] and places[0] <= p[-1]
            ]
            for there in (rect(n, p) for n, p in below if n == below[0][0]):
                start = QPointF(here.center().x(), here.bottom())
                canvas.line(start, QPointF(there.center().x(), there.top()), theme.border, 0.8)
        for level, places, run in runs:
            for place, item in enumerate(run):
                box = QRectF(rect(level, places).left() + place * cell, level * pitch, cell, height)
                canvas.box(box, theme.card, theme.text, 0.9, radius=0)
                if key or not level:
                    canvas.text(item, box.center(), _SIZE + 1, bold=bool(level))

    return Box(_GUTTER + slot * len(items), pitch * (len(merges.rows) - 1) + height, draw)
