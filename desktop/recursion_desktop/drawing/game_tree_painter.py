"""One frame of a game tree, once it is known where each node is and what it says."""

from collections.abc import Callable, Container, Hashable, Mapping
from functools import cached_property, partial
from itertools import groupby, pairwise
from typing import Any

from msgspec import Struct
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor

from recursion_core.games.search_demo import SearchDemo
from recursion_core.games.search_tree import Node, Value
from recursion_core.tracing import Snapshot, Tone
from recursion_core.words import counted
from recursion_desktop.drawing.canvas import Canvas, between, centred
from recursion_desktop.drawing.fitting import paint_left_out
from recursion_desktop.drawing.game_tree_shapes import Shape, paint_shape, text_room
from recursion_desktop.drawing.marks import cross_lines
from recursion_desktop.drawing.stamps import stamp
from recursion_desktop.drawing.text import LEGIBLE, SMALLEST, fitting_size, spaced, text_width
from recursion_desktop.drawing.trees import Placed

GUTTER = 72  # At the left, for each row's player, α and β.
HEADING = 22  # Above the top node.
LINE = 18
_TALLEST_LINE = 27  # Of the gutter, where rows are far apart.
_OUTLINES = {Tone.LOOKING: 3.6, Tone.ACTIVE: 2.4}


class Card(Struct, frozen=True):
    """The measurements that all the nodes share."""

    width: float
    height: float
    text: float
    picture: float = 0  # Its height.
    holds_label: bool = False


class Style(Struct, frozen=True):
    """How one game's trees are drawn. `GameTreeStage` says what each of these means."""

    levels: int
    picture_shape: float | None
    paint_picture: Callable[..., None]
    labels_suffice: bool
    shows_unsearched: bool
    draggable: bool
    triangles: bool


class Face(Struct, frozen=True):
    """What one node says at one step."""

    label: str
    value: Value | None
    is_cut: bool
    key: Hashable  # Of its spot, or None.
    tip: str
    shape: Shape
    children: int  # Counted only where some are left out of the row.


class TreePainter:
    def __init__(
        self,
        demo: SearchDemo[Any],
        style: Style,
        canvas: Canvas,
        now: Snapshot,
        t: float,
        card: Card,
        boxes: dict[Placed[Node], QRectF],
        faces: Mapping[Node, Face],
        piled: Container[Node],
    ) -> None:
        self.style, self.demo, self.tree = style, demo, demo.tree
        self.canvas, self.theme, self.card = canvas, canvas.theme, card
        self.step, self.t = now.index, t
        self.placed, self.faces, self.piled = list(boxes), faces, piled
        self.boxes = {placed.node: box for placed, box in boxes.items()}
        self.has_boards = bool(style.picture_shape)  # Even if there is no room to draw them.
        self.current = self.tree.current(now)
        self.in_question = self.tree.in_question(now)
        self.path = self.current.lineage if now.has_call else []

    @cached_property
    def best_line(self) -> list[Node]:
        return [] if self.in_question == self.tree.root else self.tree.best_line(self.step)

    @cached_property
    def tones(self) -> dict[Node, Tone]:
        return {node: self._tone(node) for node in self.boxes}

    def _tone(self, node: Node) -> Tone:
        if self.faces[node].is_cut:
            return Tone.CONFLICT
        if node.first > self.step:
            return Tone.FINISHED
        if self.step <= node.last:
            return Tone.LOOKING if node == self.current else Tone.ACTIVE
        return Tone.DONE if node in self.best_line else Tone.PLAIN

    def paint(self) -> None:
        top, *others = self.boxes
        for tone, (colour, width) in self._edge_styles().items():
            if nodes := [node for node in others if self.tones[node] is tone]:
                lines = self._bars(nodes) if self.has_boards else self._slants(nodes)
                self.canvas.lines(lines, colour, width, dashed=tone is Tone.CONFLICT)
        if not self.has_boards:
            self._paint_crosses(others)
        visible = self.canvas.visible
        for placed in self.placed:
            if self.boxes[placed.node].intersects(visible):
                self._paint_fold(placed)
                self._paint_node(placed.node, is_top=not placed.row)
        self._paint_heading(top)
        if self.current in self.boxes:
            self.canvas.focus = self.boxes[self.current].center()

    def paint_gutter(self, area: QRectF, first: float, pitch: float, depths: range) -> None:
        """It stays in view when the tree is panned. The first row is at height `first`."""
        left = max(area.left(), self.canvas.visible.left())
        if left > area.left():
            gutter = QRectF(left, area.top(), GUTTER, area.height())
            self.canvas.painter.fillRect(gutter, self.theme.card)
        for row, depth in enumerate(depths):
            centre = QPointF(left + GUTTER / 2 - 3, first + row * pitch)
            self._paint_row_name(centre, depth, pitch, row / max(1, len(depths) - 1))

    def _paint_row_name(self, centre: QPointF, depth: int, room: float, way_down: float) -> None:
        """Whose row it is, what they do with its children, and α and β of its waiting call.

        Larger lines grow towards the middle of the tree, so that its edges do not cut them off.
        """
        theme, options, alices = self.theme, self.demo.options, self.tree.is_alices_level(depth)
        lines, has_window = [], options.prunes and room >= 56
        if depth < self.style.levels - 1 and room >= (64 if has_window else 40):
            sign = ("▲ " if alices else "▼ ") * self.style.triangles
            lines.append(sign + ("−max" if options.negamax else "max" if alices else "min"))
        words = len(lines)
        if (
            has_window
            and depth < len(self.path)
            and (window := self.tree.window(self.path[depth], self.step))
        ):
            for letter, bound in zip("αβ", map(self.tree.worded, window), strict=True):
                said = str(bound).split()[1] if bound.moves else bound
                lines.append(f"{letter} {'?' if self.path[depth] == self.in_question else said}")
        line_count = words + 2 * has_window
        pitch = min(LINE, (room - 23) / 3) if line_count == 3 else LINE
        growth = max(0, min(_TALLEST_LINE, (room - 40) / 4) - LINE)
        at = centre - QPointF(0, line_count * (pitch / 2 + growth * way_down))
        pitch += growth
        name = centred(at, GUTTER - 6, 22)
        shape = Shape.SHARP if alices or self.style.triangles else Shape.ROUND
        paint_shape(self.canvas, shape, name, theme.window, theme.line, 1.2)
        player = self.demo.players[not alices]
        self.canvas.text(player, at, fitting_size(player, GUTTER - 10, LEGIBLE, True), bold=True)
        for place, line in enumerate(lines):
            colour = theme.finished if place < words else theme.active
            below = at + QPointF(0, 3 + pitch * (place + 1))
            size = fitting_size(line, GUTTER - 4, min(LEGIBLE + growth, pitch + 1), bold=True)
            self.canvas.text(line, below, size, colour, bold=place >= words)

    def _edge_styles(self) -> dict[Tone, tuple[QColor, float]]:
        """In the order of painting: the widest come last."""
        theme = self.theme
        return {
            Tone.FINISHED: (theme.line, 1),
            Tone.CONFLICT: (theme.conflict, 1.4),
            Tone.PLAIN: (theme.line, 1.5),
            Tone.DONE: (theme.done, 3.5),
            Tone.ACTIVE: (theme.active, 4),
            Tone.LOOKING: (theme.active, 4),
        }

    def _edge(self, node: Node) -> list[QPointF]:
        """Its corners, from the parent down."""
        assert node.parent
        above, below = self.boxes[node.parent], self.boxes[node]
        start = QPointF(above.center().x(), above.bottom())
        if node in self.piled:
            spine, y = below.left() - 8, below.center().y()
            turn = QPointF(spine, min(start.y() + 24, y - 4))
            return [start, turn, QPointF(spine, y), QPointF(below.left(), y)]
        return [start, QPointF(below.center().x(), below.top())]

    def _slants(self, nodes: list[Node]) -> list[QLineF]:
        return [QLineF(start, end) for node in nodes for start, end in pairwise(self._edge(node))]

    def _bars(self, nodes: list[Node]) -> list[QLineF]:
        """Rows of boards are too close for slanting edges, so each family hangs from one bar."""
        lines = []
        for parent, family in groupby(nodes, lambda node: node.parent):
            assert parent
            above, boxes = self.boxes[parent], [self.boxes[node] for node in family]
            x, start, end = above.center().x(), above.bottom(), boxes[0].top()
            y = max(start + LINE + 4, (start + end) / 2)
            places = [box.center().x() for box in boxes]
            lines += [QLineF(x, start, x, y), *(QLineF(at, y, at, end) for at in places)]
            lines.append(QLineF(min(x, *places), y, max(x, *places), y))
        return lines

    def _paint_crosses(self, nodes: list[Node]) -> None:
        """On the edge at which each cut branch begins."""
        lines = []
        for node in nodes:
            assert node.parent
            if self.tones[node] is Tone.CONFLICT and self.tones[node.parent] is not Tone.CONFLICT:
                edge = self._edge(node)
                middle = edge[2] if node in self.piled else between(edge[0], edge[1], 0.6)
                arm = 5 * (self.t if self.tree.cut_at(node) == self.step else 1)
                lines += cross_lines([middle], arm)
        self.canvas.lines(lines, self.theme.conflict, 2.5)

    def _paint_shape(
        self, node: Node, box: QRectF, fill: QColor | None, outline: QColor, width: float
    ) -> None:
        cut = self.tones[node] is Tone.CONFLICT
        paint_shape(self.canvas, self.faces[node].shape, box, fill, outline, width, cut)

    def _paint_node(self, node: Node, is_top: bool) -> None:
        theme, box, tone = self.theme, self.boxes[node], self.tones[node]
        fill, outline, ink = theme.cell(tone)
        if tone is Tone.CONFLICT:
            fill, ink = theme.tint(outline, 0.05), outline
        elif tone is Tone.FINISHED:
            outline = theme.line
        face = self.faces[node]
        if face.value and face.value.is_decided and tone in (Tone.PLAIN, Tone.DONE):
            fill, outline, ink = theme.cell(Tone.DONE if face.value.number > 0 else Tone.CONFLICT)
        thickness = _OUTLINES.get(tone, 1.2)
        self._paint_shape(node, box, fill, outline, thickness)

        label, words = face.label, face.value.brief if face.value else ""
        # Words that are too long for the foot of a card take the board's place.
        two_lines = " " in words and text_width(words, LEGIBLE, bold=True) > box.width() - 6
        if two_lines:
            self._paint_words(box, label * self.card.holds_label, words, ink)
        elif self.card.picture and (
            is_top or node.first <= self.step or not self.style.labels_suffice
        ):
            self._paint_picture(node, label if self.card.holds_label else "", ink)
            if self.card.holds_label and not node.is_alices:  # The board covers a round corner.
                self._paint_shape(node, box, None, outline, thickness)
        elif self.card.holds_label:
            at = QPointF(box.center().x(), box.top() + max(self.card.picture / 2 + 3, 12))
            self.canvas.text(label, at, self.card.text, ink)
        if label and not (self.card.holds_label or is_top or node in self.piled):
            self._paint_label(node, label)

        words = "?" if node == self.in_question else words or "cut" * face.is_cut
        if words and not two_lines:
            self._paint_value(node, words, ink)
        if face.key is not None:
            self.canvas.spot(box, face.key, face.tip, self.style.draggable)

    def _paint_words(self, box: QRectF, label: str, words: str, ink: QColor) -> None:
        lines = words.split(" ", 1)
        if label and box.height() >= 3.2 * LEGIBLE:
            lines.insert(0, label)
        elif label and text_width(f"{label}: {lines[0]}", LEGIBLE, bold=True) <= box.width():
            lines[0] = f"{label}: {lines[0]}"
        most = min(self.card.text * 1.25, box.height() / (len(lines) + 0.2))
        size = min(fitting_size(line, box.width() - 2, most, bold=True) for line in lines)
        for row, line in enumerate(lines if size >= SMALLEST else ()):
            at = box.center() + QPointF(0, (row - (len(lines) - 1) / 2) * size * 1.05)
            self.canvas.text(line, at, size, ink, bold=line != label)

    def _paint_value(self, node: Node, text: str, ink: QColor) -> None:
        box = text_room(self.faces[node].shape, self.boxes[node])
        at = value_place(box, self.card, self.has_boards)
        most = min(self.card.text, box.height() * 0.75)
        is_narrow = text_width(text, most, bold=True) > box.width() - 1
        if is_narrow and self.has_boards and not self.card.picture and box.height() >= 3.2 * most:
            # It is so narrow that the signs get a line of their own.
            number = text.lstrip("≤≥≈")
            signs, text = text.removesuffix(number), number
            size = fitting_size(signs, box.width() - 1, most, bold=True)
            self.canvas.text(signs, at - QPointF(0, most * 0.95), size, ink, bold=True)
        size = fitting_size(text, box.width() - 1, most, bold=True)
        if size >= SMALLEST:
            if text_width(spaced(text), size, bold=True) <= box.width() - 8:
                text = spaced(text)
            to_come = self.step > 0 and self.tones[node] is Tone.FINISHED
            self.canvas.text(text, at, size, ink, bold=not to_come)

    def _paint_label(self, node: Node, label: str) -> None:
        """Above the node, on the side from which its edge does not come."""
        assert node.parent
        box, width = self.boxes[node], text_width(label, LEGIBLE)
        left = self.has_boards or box.center().x() <= self.boxes[node.parent].center().x()
        aside = min(7, box.width() / 2 + 6 - width)  # It keeps to its node's column.
        x = box.center().x() + (aside + width / 2) * (-1 if left else 1)
        at = QPointF(x, box.top() - LEGIBLE * 0.68)
        self._paint_note(label, at, self.theme.text)

    def _paint_picture(self, node: Node, label: str, ink: QColor) -> None:
        box, card = self.boxes[node], self.card
        centre = QPointF(
            box.center().x() + card.text * 0.42 * bool(label), box.top() + 3 + card.picture / 2
        )
        picture = centred(centre, card.picture * (self.style.picture_shape or 1), card.picture)
        searched = node.first <= self.step
        paint = partial(self.style.paint_picture, node=node, searched=searched)
        with self.canvas.faded(1 if searched else 0.5):
            key = self.demo.name, node.position, node.path[-1:], searched
            stamp(self.canvas, picture, key, paint)
        if label:
            at = QPointF((box.left() + picture.left()) / 2 + 1, centre.y())
            self.canvas.text(label, at, card.text, ink)

    def _paint_fold(self, placed: Placed[Node]) -> None:
        """Beneath a node: how many nodes were searched out of sight, or why none was."""
        theme, node = self.theme, placed.node
        box = self.boxes[node]
        hidden = node.call.calls_inside(self.step) if node.call and placed.folded else 0
        recalled = node.ending == "recall" and node.last <= self.step
        if hidden or (placed.folded and self.style.shows_unsearched):
            self._paint_shape(node, box.translated(2.5, 2.5), theme.card, theme.line, 1)
        if recalled or hidden:
            # A number alone would be taken for a score. The tooltip always has it.
            counts = [counted(hidden, "call"), *[f"{hidden // 1000}k calls"] * (hidden >= 1000)]
            fitting = (text for text in counts if text_width(text, LEGIBLE) <= box.width() + 3)
            text = "seen" if recalled else next(fitting, "…")
            at = QPointF(box.center().x(), box.bottom() + LINE / 2 + 2)
            size = fitting_size(text, box.width() + 3, LEGIBLE)
            self._paint_note(text, at, theme.done if recalled else theme.finished, size)

    def paint_left_out(self, margin: float) -> None:
        for parent in self.placed:
            if parent.paged and parent.children[0].node in self.boxes:
                family = [self.boxes[child.node] for child in parent.children]
                before = parent.children[0].left_out
                after = self.faces[parent.node].children - before - len(family)
                paint_left_out(self.canvas, family[0], family[-1], before, after, margin)

    def _paint_note(self, text: str, at: QPointF, colour: QColor, size: int = LEGIBLE) -> None:
        """On a backing of its own, since edges may pass behind it."""
        backing = centred(at, text_width(text, size) + 2, 13)
        self.canvas.painter.fillRect(backing, self.theme.card)
        self.canvas.text(text, at, size, colour)

    def _paint_heading(self, top: Node) -> None:
        box = self.boxes[top]
        at = QPointF(box.center().x(), box.top() - HEADING / 2 - 1)
        if top.path:
            self.canvas.text(f"{len(top.path)} above", at, LEGIBLE, self.theme.active)
        elif top.last <= self.step and len(self.best_line) > 1:
            label = self.demo.node_label(self.best_line[1])
            if label and self.demo.options.negamax and not self.has_boards:
                # The root's own value has the other sign.
                label += f", worth {self.tree.value(self.best_line[1], self.step)}"
            self.canvas.text(label and f"picks {label}", at, LEGIBLE, self.theme.done, bold=True)


def value_place(box: QRectF, card: Card, has_boards: bool) -> QPointF:
    if has_boards:
        return QPointF(box.center().x(), box.bottom() - card.text * 0.65 - 1)
    return box.center()
