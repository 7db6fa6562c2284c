"""A hand-made tree: all of it from the first step, with the values filled in as they come up."""

import math
from collections.abc import Hashable, Sequence
from itertools import combinations

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, QSizeF

from recursion_core.games.search_tree import Node, Value
from recursion_core.games.trees.demo import TreeDemo
from recursion_core.games.trees.practice import Exercise, Sheet
from recursion_core.games.trees.tree import ALICE_WINS, Path
from recursion_core.progress import Progress, paced
from recursion_core.tracing import Recording, Snapshot
from recursion_desktop.drawing.canvas import Align, Canvas, between, centred, inset
from recursion_desktop.drawing.game_tree import MARGINS, GameTreeStage
from recursion_desktop.drawing.game_tree_painter import GUTTER
from recursion_desktop.drawing.game_tree_shapes import corners, paint_shape
from recursion_desktop.drawing.stamps import stamp
from recursion_desktop.drawing.text import LEGIBLE, fitting_size, text_width

_KEY_HEIGHT = 26
_STAR_KEY_WIDTH = 100


class Place(Struct, frozen=True):
    """The key of a node that a click selects."""

    path: Path


class HandMadeStage(GameTreeStage[TreeDemo]):
    name = "game tree"
    shows_unsearched = True

    @property
    def draggable(self) -> bool:
        return self.selected is not None

    def prepare(self, progress: Progress) -> None:
        super().prepare(progress)
        self.levels = self.demo.shown.height + 1
        self.triangles = self.demo.options.triangles
        self._has_key = self.demo.has_outcomes and not self.demo.options.negamax
        self._nodes: dict[Path, Node] = {(): self.tree.root}
        self._children: dict[Node, list[Node]] = {}
        self._given: dict[Node, Value] = {}  # Leaves' labels, and estimates at the depth limit.
        self._truths: dict[Node, Value] = {}  # For the nodes that end as bounds, on request.
        for path in paced(self.demo.game.paths, progress):
            self._study(self._nodes[path])
        self.widest_family = max(2, *map(len, self._children.values()))
        labels = {str(value).lstrip("≈") for value in self._given.values()}
        widest = max(text_width(label, LEGIBLE, bold=True) for label in labels)
        self.least_leaf = max(self.least_leaf, widest)
        self.least_column = max(self.least_column, widest + LEGIBLE)

    def _study(self, node: Node) -> None:
        demo = self.demo
        self._children[node] = family = self._family(node)
        self._nodes |= {child.path: child for child in family}
        if len(node.path) == demo.depth or not family:
            self._given[node] = demo.true_value(node)
        elif demo.options.true_values and not demo.mistake:
            value = self.tree.value(node, node.last)
            if value and value.relation:
                self._truths[node] = demo.true_value(node)

    def _family(self, node: Node) -> list[Node]:
        """Those below the depth limit too."""
        game = self.demo.game
        return self.tree.children(node) or [
            Node((*node.path, move), game.play(node.position, move), node, None)
            for move in game.moves(node.position)
        ]

    def children_of(self, node: Node) -> Sequence[Node]:
        return self._children[node]

    def focus_of(self, now: Snapshot) -> list[Node]:
        """A tree too large to show whole starts with one way down to a leaf unfolded."""
        if now.index:
            return super().focus_of(now)
        node = self.centre_of(now)
        while children := self.children_of(node):
            node = children[0]
        return node.lineage

    def centre_of(self, now: Snapshot) -> Node:
        if now.index == 0 and isinstance(self.selected, tuple) and self.selected in self._nodes:
            return self._nodes[self.selected]
        return super().centre_of(now)

    def value_of(self, node: Node, step: int) -> Value | None:
        return self._given.get(node) or self.tree.value(node, step)

    def label_of(self, node: Node, step: int) -> str:
        """A true value's tag takes the label's place, and repeats it."""
        return "" if self._tells_truth(node, step) else super().label_of(node, step)

    def spot_of(self, node: Node) -> Hashable:
        return super().spot_of(node) if self.selected is None else Place(node.path)

    def tip_of(self, node: Node, step: int) -> str:
        tip = super().tip_of(node, step)
        return f"{tip}, {self._truth(node)}" if self._tells_truth(node, step) else tip

    def has_bound(self, step: int) -> bool:
        return self.tree.cuts_by(step) > 0 and not self.demo.mistake

    def _tells_truth(self, node: Node, step: int) -> bool:
        """From the step of its cut on, which is the one before it returns."""
        return node in self._truths and node.last <= step + 1

    def _truth(self, node: Node) -> str:
        return f"really {self._truths[node]}"

    def whole_size(self, now: Snapshot) -> QSizeF:
        size = super().whole_size(now)
        return size.expandedTo(QSizeF(480, size.height() + _KEY_HEIGHT)) if self._has_key else size

    def paint(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        room = inset(area, *MARGINS).adjusted(0, 0, 0, -_KEY_HEIGHT * self._has_key)
        boxes = self.paint_tree(canvas, room, now, t)
        if self._has_key:
            self._paint_winners(canvas, room, boxes, now.index)
        self._paint_depth_limit(canvas, room, boxes)
        asked = self.tree.in_question(now)
        told = {node: box for node, box in boxes.items() if node != asked}
        self._paint_true_values(canvas, room, told, now.index)
        if now.index == 0:
            self.paint_working(canvas, {node.path: box for node, box in boxes.items()})

    def paint_working(self, canvas: Canvas, boxes: dict[Path, QRectF]) -> None:
        if isinstance(self.selected, tuple) and self.selected in boxes:
            ring = boxes[self.selected]
            shape = self.shape_of(self._nodes[self.selected])  # It tells whose node it is.
            paint_shape(canvas, shape, ring, None, canvas.theme.text, 5.5)
            paint_shape(canvas, shape, ring, None, canvas.theme.looking, 3)
            canvas.focus = ring.center()

    def _paint_winners(
        self, canvas: Canvas, room: QRectF, boxes: dict[Node, QRectF], step: int
    ) -> None:
        for node, box in boxes.items():
            value = self.value_of(node, step) if node.last <= step else None
            if value and value.number == ALICE_WINS and value.relation != "≤":
                _paint_star(canvas, corners(self.shape_of(node), box).bottomRight())
        colour = canvas.theme.finished
        at = QPointF(room.left() + 4, room.bottom() + _KEY_HEIGHT / 2)
        meanings = "    ".join(
            f"{value}: {name}" for value, name in self.demo.outcome_names.items()
        )
        size = fitting_size(meanings, room.width() - 8, LEGIBLE)
        taken = canvas.text(meanings, at, size, colour, align=Align.LEFT)
        if taken + _STAR_KEY_WIDTH <= room.width():
            at.setX(room.right() - 4)
            width = canvas.text("winning", at, LEGIBLE, colour, align=Align.RIGHT)
            _paint_star(canvas, at - QPointF(width + 14, 0))

    def _paint_depth_limit(self, canvas: Canvas, room: QRectF, boxes: dict[Node, QRectF]) -> None:
        last = [box.bottom() for node, box in boxes.items() if len(node.path) == self.demo.depth]
        if last and self.demo.depth < self.levels - 1:
            below = (box.top() for node, box in boxes.items() if len(node.path) > self.demo.depth)
            gap = min(below, default=math.inf) - max(last)
            y, colour = max(last) + min(22, gap / 2), canvas.theme.finished
            left, right = QPointF(room.left() + GUTTER, y), QPointF(room.right(), y)
            canvas.line(left, right, colour, 2, dashed=True)
            canvas.tag("depth limit", between(left, right, 0.5), LEGIBLE, colour)

    def _paint_true_values(
        self, canvas: Canvas, room: QRectF, boxes: dict[Node, QRectF], step: int
    ) -> None:
        bounded = {
            node: QPointF(box.center().x(), box.top() - 14)
            for node, box in boxes.items()
            if self._tells_truth(node, step)
        }
        tags = {node: f"{self.demo.node_label(node)}: {self._truth(node)}" for node in bounded}
        rects = [centred(bounded[n], _tag_width(tag), 24) for n, tag in tags.items()]
        crowded = any(one.intersects(other) for one, other in combinations(rects, 2))
        for node, at in bounded.items():
            tag = tags[node].replace(": really ", "=") if crowded else tags[node]
            at.setX(min(at.x(), room.right() - _tag_width(tag) / 2))
            canvas.tag(tag, at, LEGIBLE, canvas.theme.text)


class PracticeStage(HandMadeStage):
    """The first step is the student's sheet, and the steps after it work the model answer."""

    name = "practice"
    shows_code = False

    @property
    def draggable(self) -> bool:
        return False

    @property
    def sheet(self) -> Sheet:
        return self.draft if isinstance(self.draft, Sheet) else Sheet()

    @classmethod
    def suits(cls, recording: Recording[TreeDemo]) -> bool:
        return recording.demo.mistake is None

    def prepare(self, progress: Progress) -> None:
        super().prepare(progress)
        self.exercise = Exercise(self.demo, progress)

    def value_of(self, node: Node, step: int) -> Value | None:
        if step == 0 and node.path in self.sheet.values and not self.is_cut(node, step):
            return self.sheet.values[node.path]
        return super().value_of(node, step)

    def is_cut(self, node: Node, step: int) -> bool:
        return super().is_cut(node, step) if step else bool(self.sheet.cut_over(node.path))

    def paint_working(self, canvas: Canvas, boxes: dict[Path, QRectF]) -> None:
        super().paint_working(canvas, boxes)
        theme = canvas.theme
        for mark in self.exercise.marks(self.sheet) if self.sheet.checked else ():
            if box := boxes.get(mark.path):
                rim = corners(self.shape_of(self._nodes[mark.path]), box)
                corner = rim.topLeft() if mark.is_cut else rim.bottomRight()
                canvas.disc(corner, 11, theme.conflict if mark.mistake else theme.done, theme.card)
                canvas.text("✗" if mark.mistake else "✓", corner, LEGIBLE, theme.card, bold=True)


def _tag_width(text: str) -> float:
    return text_width(text, LEGIBLE, bold=True) + LEGIBLE


def _paint_star(canvas: Canvas, centre: QPointF) -> None:
    def paint(canvas: Canvas, rect: QRectF) -> None:
        ways = (QPointF(math.sin(n * math.pi / 5), -math.cos(n * math.pi / 5)) for n in range(10))
        points = [rect.center() + way * (5 if n % 2 else 11) for n, way in enumerate(ways)]
        canvas.shape(points, canvas.theme.done, canvas.theme.card, 1.6)

    stamp(canvas, centred(centre, 22, 22), "star", paint)
