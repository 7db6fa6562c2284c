"""A binary tree with its empty subtrees, above the nodes in the order visited."""

from collections import defaultdict

from msgspec import Struct
from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF

from recursion_core.classics.binary_tree import MAX_DEPTH, MAX_NODES, Node
from recursion_core.classics.tree_traversal import TreeTraversalDemo
from recursion_core.progress import Progress
from recursion_core.tracing import Call, Snapshot, Tone
from recursion_core.tracing.trace import NEVER
from recursion_core.words import shortened
from recursion_desktop.drawing.canvas import Canvas, Spot, centred, cut_top
from recursion_desktop.drawing.text import LEGIBLE, text_width
from recursion_desktop.drawing.trees import whole_tree
from recursion_desktop.stages.classics.stage import OUTPUT_HEIGHT, ClassicStage, paint_output

Slot = Node | tuple[Node, int]  # An empty subtree is its parent and its side.

_DENSE = 12  # Smaller nodes are dots, and their empty subtrees are left out.


def _children(slot: Slot) -> list[Slot]:
    return [slot.left or (slot, 0), slot.right or (slot, 1)] if isinstance(slot, Node) else []


class _Place(Struct, eq=False):
    """A node or an empty subtree, where it stands, and the steps of the call on it."""

    node: Node | None
    parent: "_Place | None"
    x: float  # From 0 to 1, as is y.
    y: float
    first: int = NEVER
    last: int = NEVER

    def tone(self, step: int, current: "_Place | None") -> Tone:
        if step < self.first:
            return Tone.PLAIN
        if self is current:
            return Tone.LOOKING
        return Tone.DONE if self.last < step else Tone.ACTIVE


class _Drawing:
    """The tree at one size. It is the same at every step, so the stage keeps the latest."""

    def __init__(self, places: list[_Place], area: QRectF, width: float, height: float) -> None:
        self.area, self.dense = area, height <= _DENSE
        self.rects: dict[_Place, QRectF] = {}
        self.edges: dict[_Place, QLineF] = {}  # From each place's parent.
        for place in places:
            at = QPointF(area.left() + place.x * area.width(), area.top() + place.y * area.height())
            size = (width, height) if place.node else (height * 0.36,) * 2
            self.rects[place] = centred(at, *((max(4, height),) * 2 if self.dense else size))
            if place.parent:
                self.edges[place] = QLineF(self.rects[place.parent].center(), at)
        self.spots = {p: Spot(r, p.node, p.node.label) for p, r in self.rects.items() if p.node}


class TreeStage(ClassicStage[TreeTraversalDemo]):
    name = "tree"
    max_zoom = 24.0

    def prepare(self, progress: Progress) -> None:
        root: Slot = self.demo.root
        layout = whole_tree(root, _children, MAX_NODES + 1, MAX_DEPTH + 1)
        assert layout
        self._rows, self._columns = layout.rows, layout.columns
        places: dict[Slot, _Place] = {}
        calls: dict[Slot, Call] = {root: Call(self.trace, 0)}
        self._called: dict[int, _Place] = {}  # By the number of the call.
        for placed in layout.nodes:
            progress.check()
            slot, parent = placed.node, places[placed.parent.node] if placed.parent else None
            node = slot if isinstance(slot, Node) else None
            places[slot] = place = _Place(node, parent, placed.x, (placed.row + 0.5) / layout.rows)
            if parent and not node:  # An empty subtree hangs on a shorter edge.
                place.x, place.y = (3 * place.x + parent.x) / 4, (3 * place.y + parent.y) / 4
            if call := calls.get(slot):
                place.first, place.last, self._called[call.index] = call.first, call.last, place
                calls.update(zip(_children(slot), call.children, strict=False))
        self._places = list(places.values())
        self._visited_at = dict(zip(self.demo.visits, self.trace.steps("visit"), strict=True))
        labels = (shortened(node.label, 14) for node in self.demo.nodes)
        self._widest = max(text_width(label, 20, bold=True) for label in labels)
        self._latest: _Drawing | None = None

    def describe(self, now: Snapshot) -> str:
        visited = [node.label for node in self.demo.visits[: now.count("visit")]]
        return f"A tree of {len(self.demo.nodes)} nodes. Visited: {' '.join(visited) or 'none'}."

    def whole_size(self, now: Snapshot) -> QSizeF:
        return QSizeF(self._columns * max(44, self._widest + 16), self._rows * 56 + 120)

    def _drawing(self, area: QRectF) -> _Drawing:
        drawing = self._latest
        if drawing is None or drawing.area != area:
            column = area.width() / self._columns
            height = min(46.0, area.height() / self._rows * 0.66, column * 0.9)
            width = max(height, min(self._widest + 16, column * 1.3))
            self._latest = drawing = _Drawing(self._places, area, width, height)
        return drawing

    def paint_picture(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        tree, _ = cut_top(area, min(area.height() - OUTPUT_HEIGHT, self._rows * 120))
        drawing = self._drawing(tree)
        current = self._called[now.call.index] if now.has_call else None
        self._paint_edges(canvas, drawing, current, now, t)
        if drawing.dense:
            self._paint_dots(canvas, drawing, current, now)
        else:
            self._paint_boxes(canvas, drawing, current, now)
        canvas.focus = drawing.rects[current].center() if current else None
        labels = [node.label for node in self.demo.visits[: now.count("visit")]]
        paint_output(canvas, area, labels, canvas.focus if now.kind == "visit" else None, t)

    def _paint_edges(
        self, canvas: Canvas, drawing: _Drawing, current: _Place | None, now: Snapshot, t: float
    ) -> None:
        theme, edges = canvas.theme, drawing.edges.items()
        canvas.ink(None, theme.line, 0 if drawing.dense else 1.5)  # A hairline is much quicker.
        for place, edge in edges:
            if place.node and (drawing.dense or _crosses(edge, canvas.visible)):
                canvas.painter.drawLine(edge)
        if not drawing.dense:
            canvas.ink(None, theme.border, 1.5)
            for place, edge in edges:
                if not place.node and _crosses(edge, canvas.visible):
                    canvas.painter.drawLine(edge)
        waiting = current
        while waiting and waiting.parent:
            edge = drawing.edges[waiting]
            grown = {waiting.first: t, waiting.last: 1 - t}.get(now.index, 1)
            canvas.line(edge.p1(), edge.pointAt(grown), theme.active, 4)
            waiting = waiting.parent

    def _paint_dots(
        self, canvas: Canvas, drawing: _Drawing, current: _Place | None, now: Snapshot
    ) -> None:
        """A node is hollow until its call is made."""
        theme, dots = canvas.theme, defaultdict(list)
        for place, spot in drawing.spots.items():
            dots[place.tone(now.index, current)].append(spot.rect)
        canvas.ink(theme.card, theme.line, 0)
        canvas.painter.drawRects(dots[Tone.PLAIN])
        for tone in (Tone.DONE, Tone.ACTIVE):
            canvas.ink(theme.colour(tone), None)
            canvas.painter.drawRects(dots[tone])
        if current:
            canvas.disc(drawing.rects[current].center(), 7, theme.looking, theme.text)
        canvas.spots += drawing.spots.values()

    def _paint_boxes(
        self, canvas: Canvas, drawing: _Drawing, current: _Place | None, now: Snapshot
    ) -> None:
        theme = canvas.theme
        for place, rect in drawing.rects.items():
            if not rect.intersects(canvas.visible):
                continue
            tone = place.tone(now.index, current)
            if place.node:
                canvas.cell(
                    rect, shortened(place.node.label, 14), tone, min(22, rect.height() * 0.55)
                )
                canvas.spots.append(drawing.spots[place])
                if rect.height() > 24 and self._visited_at.get(place.node, NEVER) <= now.index:
                    _paint_tick(canvas, rect.topRight() + QPointF(1, -1))
            elif tone is Tone.PLAIN:
                canvas.box(rect, theme.card, theme.line, 1, radius=0)
            else:
                canvas.painter.fillRect(rect, theme.line)
        if current and not current.node:
            label = centred(drawing.rects[current].center(), 54, 26)
            canvas.cell(label, "None", Tone.LOOKING, LEGIBLE)


def _crosses(edge: QLineF, area: QRectF) -> bool:
    return area.intersects(QRectF(edge.p1(), edge.p2()).normalized().adjusted(-1, 0, 1, 0))


def _paint_tick(canvas: Canvas, at: QPointF) -> None:
    canvas.disc(at, 10, canvas.theme.card, canvas.theme.done)
    tick = [at + QPointF(*point) for point in ((-4.5, 0), (-1.5, 3.5), (4.5, -3.5))]
    canvas.shape(tick, None, canvas.theme.done, 2.2)
