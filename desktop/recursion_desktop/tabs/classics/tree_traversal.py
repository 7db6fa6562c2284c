"""A binary tree with its empty subtrees, above the nodes in the order visited."""

from PySide6.QtCore import QPointF, QRectF, QSizeF

from recursion_core.classics.binary_tree import MAX_DEPTH, MAX_NODES, Node
from recursion_core.classics.tree_traversal import TreeTraversalDemo
from recursion_core.progress import Progress
from recursion_core.tracing import Call, Snapshot, Tone
from recursion_core.words import shortened
from recursion_desktop.drawing.canvas import Canvas, between, centred
from recursion_desktop.drawing.text import LEGIBLE, text_width
from recursion_desktop.drawing.trees import whole_tree
from recursion_desktop.tabs.classics.stage import OUTPUT_HEIGHT, ClassicStage, cut_top, paint_output

Slot = Node | tuple[Node, int]  # An empty subtree is its parent and its side.

_DENSE = 12  # Smaller nodes are dots, and their empty subtrees are left out.


def _children(slot: Slot) -> list[Slot]:
    return [slot.left or (slot, 0), slot.right or (slot, 1)] if isinstance(slot, Node) else []


class TreeStage(ClassicStage[TreeTraversalDemo]):
    name = "tree"
    max_zoom = 24.0

    def prepare(self, progress: Progress) -> None:
        root: Slot = self.demo.root
        layout = whole_tree(root, _children, MAX_NODES + 1, MAX_DEPTH + 1)
        assert layout
        self._layout = layout
        self._calls: dict[Slot, Call] = {root: Call(self.trace, 0)}
        for placed in layout.nodes:
            if call := self._calls.get(placed.node):
                self._calls.update(zip(_children(placed.node), call.children, strict=False))
        self._visited_at = dict(zip(self.demo.visits, self.trace.steps("visit"), strict=True))
        self._widest = max(
            text_width(shortened(node.label, 14), 20, bold=True) for node in self.demo.nodes
        )

    def describe(self, now: Snapshot) -> str:
        visited = [node.label for node in self.demo.visits[: now.count("visit")]]
        return f"A tree of {len(self.demo.nodes)} nodes. Visited: {' '.join(visited) or 'none'}."

    def whole_size(self, now: Snapshot) -> QSizeF:
        return QSizeF(
            self._layout.columns * max(44, self._widest + 16), self._layout.rows * 56 + 120
        )

    def paint_picture(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        layout, theme = self._layout, canvas.theme
        tree, _ = cut_top(area, min(area.height() - OUTPUT_HEIGHT, layout.rows * 120))
        column = tree.width() / layout.columns
        height = min(46.0, tree.height() / layout.rows * 0.66, column * 0.9)
        width = max(height, min(self._widest + 16, column * 1.3))
        centres = {placed.node: layout.centre(placed, tree) for placed in layout.nodes}
        seen = canvas.visible.adjusted(-width, -height, width, height)
        for placed in layout.nodes:
            if placed.parent is None:
                continue
            start, end = centres[placed.parent.node], centres[placed.node]
            call, empty = self._calls.get(placed.node), not isinstance(placed.node, Node)
            if empty:
                end = centres[placed.node] = between(start, end, 0.75)
            if height > _DENSE and seen.intersects(QRectF(start, end).normalized()):
                canvas.line(start, end, theme.border if empty else theme.line, 1.5)
            elif height <= _DENSE and not empty:
                canvas.line(start, end, theme.line, 0)  # A hairline is much quicker.
            if call and call.first <= now.index <= call.last:
                grown = t if now.index == call.first else 1 - t if now.index == call.last else 1
                if grown:
                    canvas.line(start, between(start, end, grown), theme.active, 4)
        for slot, centre in centres.items():
            call = self._calls.get(slot)
            if call and now.has_call and call == now.call:
                canvas.focus = centre
            if isinstance(slot, Node) and seen.contains(centre):
                self._paint_node(canvas, centred(centre, width, height), slot, now)
            elif seen.contains(centre) and height > _DENSE:
                self._paint_empty(canvas, centred(centre, height * 0.36, height * 0.36), call, now)
        visited = self.demo.visits[: now.count("visit")]
        source = centres[visited[-1]] if now.kind == "visit" else None
        paint_output(canvas, area, [node.label for node in visited], source, t)

    def _paint_node(self, canvas: Canvas, rect: QRectF, node: Node, now: Snapshot) -> None:
        call, tone = self._calls.get(node), Tone.PLAIN
        visited = self._visited_at.get(node, now.index + 1) <= now.index
        if call and call.first <= now.index:
            tone = Tone.DONE if call.last < now.index else Tone.ACTIVE
            tone = Tone.LOOKING if now.has_call and call == now.call else tone
        if rect.height() > _DENSE:
            canvas.cell(rect, shortened(node.label, 14), tone, min(22, rect.height() * 0.55))
        else:
            size = max(4, rect.height()) * (2 if tone is Tone.LOOKING else 1)
            colour = canvas.theme.line if tone is Tone.PLAIN else canvas.theme.colour(tone)
            canvas.painter.fillRect(centred(rect.center(), size, size), colour)
        canvas.spot(rect, node, node.label)
        if visited and rect.height() > 24:
            corner = rect.topRight() + QPointF(1, -1)
            canvas.disc(corner, 10, canvas.theme.card, canvas.theme.done)
            tick = [corner + QPointF(*point) for point in ((-4.5, 0), (-1.5, 3.5), (4.5, -3.5))]
            canvas.shape(tick, None, canvas.theme.done, 2.2)

    def _paint_empty(self, canvas: Canvas, rect: QRectF, call: Call | None, now: Snapshot) -> None:
        theme = canvas.theme
        if call and call.first <= now.index <= call.last:
            canvas.cell(centred(rect.center(), 54, 26), "None", Tone.LOOKING, LEGIBLE)
        elif call and call.last < now.index:
            canvas.box(rect, theme.line, radius=2)
        else:
            canvas.box(rect, theme.card, theme.line, 1, radius=2)


STAGES = (TreeStage,)
