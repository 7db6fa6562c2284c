"""Every leaf of a hand-made tree at once: those that were read, and what each cut saved."""

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainterPath

from recursion_core.games.search_tree import Node, Relation
from recursion_core.games.trees.tree import Path
from recursion_core.progress import Progress, paced
from recursion_core.tracing import Snapshot, Tone
from recursion_core.words import counted
from recursion_desktop.drawing.canvas import Align, Canvas, centred, cut_top, inset
from recursion_desktop.drawing.fitting import SQUEEZED, squeezed
from recursion_desktop.drawing.game_tree_shapes import paint_shape, text_room
from recursion_desktop.drawing.text import LEGIBLE, fitting_size, text_width
from recursion_desktop.stages.game_trees.hand_made import HandMadeStage
from recursion_desktop.stages.game_trees.leaf_grid import place_nodes

_FEW_CUTS = 12


class Cut(Struct, frozen=True):
    step: int
    skipped: list[Node]  # Siblings.
    leaves: int


class LeavesStage(HandMadeStage):
    name = "all leaves"

    def prepare(self, progress: Progress) -> None:
        super().prepare(progress)
        self._places: tuple[QRectF, dict[Path, QRectF]] | None = None
        self._leaves: list[tuple[Node, int]] = []  # Each with the step that rules it out.
        self.cuts: list[Cut] = []
        for node in paced(self._nodes.values(), progress):
            if (levels := self.demo.depth - len(node.path)) < 0:
                continue
            family = self.children_of(node) if levels else ()
            if not family:
                self._leaves.append((node, self.tree.cut_at(node)))
            elif node.call and (skipped := [child for child in family if not child.call]):
                trees = (self.demo.game.nodes[child.position] for child in skipped)
                saved = sum(tree.leaves(levels - 1) for tree in trees)
                self.cuts.append(Cut(self.tree.cut_at(skipped[0]), skipped, saved))

    def whole_size(self, now: Snapshot) -> QSizeF:
        return QSizeF(900, 480)

    def _made(self, step: int) -> list[Cut]:
        return [cut for cut in self.cuts if cut.step <= step]

    def describe(self, now: Snapshot) -> str:
        saved = sum(cut.leaves for cut in self._made(now.index))
        leaves = counted(self.demo.leaves, "leaf", "leaves")
        return f"Of {leaves}, {now.count('leaf'):,} read so far and {saved:,} ruled out by cuts."

    def paint(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        if now.asked:  # It is about one node, which only the tree shows with its children.
            super().paint(canvas, area, now, t)
            return
        area = inset(area, 10, 8)
        size = max(LEGIBLE, min(area.height() / 19, area.width() / 32))
        top, below = cut_top(area, min(area.height() * 0.42, size * 8.4))
        grid, foot = cut_top(below, max(10, below.height() - size * 3.3))
        cached = self._places
        if cached is None or cached[0] != grid:
            self._places = cached = grid, place_nodes(self.demo.shown, self.demo.depth, grid)
        places = cached[1]
        spare = grid.height() - places[()].height()  # Under a single row of leaves.
        top.translate(0, spare / 2)
        if spare:
            places = {path: rect.translated(0, spare / 2) for path, rect in places.items()}
        self._paint_leaves(canvas, places, now, size)
        self._paint_cuts(canvas, places, now, size)
        self._paint_top(canvas, top, places, now, size)
        self._paint_key(canvas, foot.adjusted(0, size * 1.8, 0, 0), now, size)

    def _paint_leaves(
        self, canvas: Canvas, places: dict[Path, QRectF], now: Snapshot, size: float
    ) -> None:
        theme, step = canvas.theme, now.index
        waiting = theme.tint(theme.line, 0.25), theme.finished
        skipped = theme.tint(theme.conflict, 0.2), theme.conflict
        for node, cut_at in self._leaves:
            rect = places[node.path]
            if not rect.intersects(canvas.visible):
                continue
            rect = inset(rect, min(3, min(rect.width(), rect.height()) * 0.09))
            fill, ink = skipped if cut_at <= step else waiting
            if node.last <= step:
                fill, ink = theme.active, theme.card
            canvas.painter.fillRect(rect, fill)
            if min(rect.width(), rect.height()) >= SQUEEZED:
                text = str(self._given[node])
                most = min(size * 1.4, rect.height() * 0.8)
                if (fitted := fitting_size(text, rect.width() - 2, most, bold=True)) >= SQUEEZED:
                    canvas.text(text, rect.center(), fitted, ink, bold=True)
        if now.has_call and len((node := self.tree.current(now)).path) > 1:
            canvas.focus = places[node.path].center()
            for colour, width in ((theme.text, 5), (theme.looking, 3)):
                canvas.box(places[node.path], None, colour, width, radius=3)

    def _paint_cuts(
        self, canvas: Canvas, places: dict[Path, QRectF], now: Snapshot, size: float
    ) -> None:
        """The cut that is being made is named, or else the one that has saved most."""
        made, colour, whole = self._made(now.index), canvas.theme.conflict, places[()]
        named = max(made, key=lambda c: (c.step == now.index, c.leaves, c.step), default=None)
        for cut in made:
            outline = _outline([places[node.path] for node in cut.skipped])
            rect, saving = outline.boundingRect(), f"{cut.leaves:,} never read"
            canvas.spot(rect, self.spot_of(cut.skipped[0]), f"One cut: {saving}")
            if cut is named or len(made) <= _FEW_CUTS:
                canvas.ink(None, colour, max(3, size / 7) if cut is named else 2, dashed=True)
            else:  # Many strong outlines would drown the leaves that were read.
                canvas.ink(None, canvas.theme.tint(colour, 0.4), 1)
            canvas.painter.drawPath(outline)
            if cut is not named:
                continue
            text = f"one cut: {saving}"
            half = text_width(text, size, bold=True) / 2
            x = min(max(rect.center().x(), whole.left() + half), whole.right() - half)
            canvas.text(text, QPointF(x, whole.bottom() + size * 0.85), size, colour, bold=True)

    def _paint_top(
        self, canvas: Canvas, area: QRectF, places: dict[Path, QRectF], now: Snapshot, size: float
    ) -> None:
        """The root, and each of its children above its own leaves."""
        theme, root = canvas.theme, self.tree.root
        height = min(area.height() * 0.4, size * (3.2 if self.triangles else 2.1))
        middle = QPointF(area.center().x(), area.top() + height / 2)
        boxes = {root: centred(middle, size * 4.4, height)}
        best = self.tree.best_child(root, now.index)
        for child in self.children_of(root):
            block = places[child.path]
            centre = QPointF(block.center().x(), area.bottom() - height / 2 - 6)
            boxes[child] = box = centred(centre, min(size * 4.4, block.width() - 3), height)
            colour, width = (theme.done, 4) if child == best else (theme.line, 1.5)
            start = QPointF(middle.x(), boxes[root].bottom())
            canvas.line(start, QPointF(centre.x(), box.top()), colour, width)
            label, at = self.demo.node_label(child), QPointF(box.left() - 6, centre.y())
            if text_width(label, size, bold=True) + 8 <= box.left() - block.left():
                canvas.text(label, at, size, theme.finished, bold=True, align=Align.RIGHT)
        lineage = self.tree.current(now).lineage if now.has_call else []
        for node, box in boxes.items():
            tone = Tone.DONE if node == best else Tone.PLAIN
            if node in lineage:
                tone = Tone.LOOKING if node == lineage[-1] else Tone.ACTIVE
            self._paint_node(canvas, node, box, tone, now, size)
        if self.demo.options.negamax:
            self._paint_roots_meaning(canvas, area, boxes[root], now, size)
        self._paint_true_values(canvas, area, boxes, now.index)

    def _paint_roots_meaning(
        self, canvas: Canvas, area: QRectF, box: QRectF, now: Snapshot, size: float
    ) -> None:
        """In negamax the root has the other sign from the children, which looks like a slip."""
        root = self.tree.root
        if value := self.value_of(root, now.index):
            relations: dict[Relation, Relation] = {"≤": "≥", "≥": "≤"}
            own = replace(value, number=-value.number, relation=relations.get(value.relation, ""))
            text = f"{own} to {self.demo.players[not root.is_alices]}, negated:"
            size = fitting_size(text, box.left() - area.left() - 10, size)
            at = QPointF(box.left() - 10, box.center().y())
            if size >= SQUEEZED:
                canvas.text(text, at, size, canvas.theme.finished, align=Align.RIGHT)

    def _paint_node(
        self, canvas: Canvas, node: Node, box: QRectF, tone: Tone, now: Snapshot, size: float
    ) -> None:
        fill, outline, ink = canvas.theme.cell(tone)
        paint_shape(canvas, self.shape_of(node), box, fill, outline, 2)
        canvas.spot(box, self.spot_of(node), self.tip_of(node, now.index))
        text, room = str(self.value_of(node, now.index) or ""), text_room(self.shape_of(node), box)
        most = min(size * 1.15, room.height() * 0.8)
        if (fitted := fitting_size(text, room.width() - 4, most, bold=True)) >= SQUEEZED:
            canvas.text(text, room.center(), fitted, ink, bold=True)

    def _paint_key(self, canvas: Canvas, rect: QRectF, now: Snapshot, size: float) -> None:
        theme, read, made = canvas.theme, now.count("leaf"), self._made(now.index)
        saved, leaves = sum(cut.leaves for cut in made), counted(self.demo.leaves, "leaf", "leaves")
        keys = [(theme.active, theme.active, (f"{read:,} of {leaves} read", f"{read:,} read"))]
        if saved:
            cuts = counted(len(made), "cut")
            wordings = f"{saved:,} skipped by {cuts}", f"{saved:,} skipped"
            keys.append((theme.tint(theme.conflict, 0.2), theme.conflict, wordings))
        for place, (fill, colour, wordings) in enumerate(keys):
            at = QPointF(rect.left() + place * rect.width() / 2 + size, rect.center().y())
            canvas.box(centred(at, size * 0.8, size * 0.8), fill, colour, 1, radius=0)
            text, fitted = squeezed(wordings, rect.width() / 2 - size * 2, size, LEGIBLE, bold=True)
            at += QPointF(size * 0.8, 0)
            canvas.text(text, at, fitted, colour, bold=True, align=Align.LEFT)


def _outline(rects: list[QRectF]) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for rect in rects:
        path.addRect(inset(rect, -0.05))  # They overlap, so that no seam is left between them.
    return path.simplified()
