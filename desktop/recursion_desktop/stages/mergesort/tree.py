"""Mergesort as a tree: lists split on the way down and merge on the way up."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QPainterPath

from recursion_core.progress import Progress
from recursion_core.sorting.demo import MergesortDemo
from recursion_core.sorting.items import Item, reversed_pairs
from recursion_core.tracing import Call, Event, Recording, Snapshot, Tone
from recursion_core.words import counted
from recursion_desktop.drawing.canvas import Align, Canvas, between, centred, inset
from recursion_desktop.drawing.fitting import ShrinkingStage
from recursion_desktop.drawing.marks import paint_cross
from recursion_desktop.drawing.text import LEGIBLE, SMALLEST, fitting_size, text_width
from recursion_desktop.stages.mergesort.merging import Merging

_MOST_ITEMS = 20
_FULLEST = 0.86  # Of its column, for a cell. The rest keeps one list apart from the next.
_NARROW_STAGE = 400
_LEAST_SLOT = 29  # In a narrower column an item would go unlabelled.
_USUAL_ZOOM = 3.0
_LEAST_TEXT = 12  # A label that would be smaller is cut short instead.


class _Node(NamedTuple):
    """A run of the input. The tree's shape depends on the input's length alone."""

    start: int
    size: int
    row: int

    def halves(self) -> "tuple[_Node, _Node]":
        middle, row = (self.size + 1) // 2, self.row + 1
        return _Node(self.start, middle, row), _Node(self.start + middle, self.size - middle, row)


def _node_of(call: Call) -> _Node:
    items = call.arguments["items"]
    return _Node(items[0].place, len(items), call.depth - 1)


class _Plan(NamedTuple):
    """What is the same at every step."""

    demo: MergesortDemo
    calls: dict[_Node, Call]
    has_details: bool
    label_width: float  # Of the longest, at size 1.


class TreeStage(ShrinkingStage[MergesortDemo]):
    name = "tree"

    @classmethod
    def suits(cls, recording: Recording[MergesortDemo]) -> bool:
        return len(recording.demo.items) <= _MOST_ITEMS

    def prepare(self, progress: Progress) -> None:
        calls = {_node_of(c): c for c in self.trace.calls() if c.function == "mergesort"}
        width, height = self.least_size
        self.least_size = max(width, _LEAST_SLOT * len(self.demo.items)), height
        texts = [*self.demo.labels, *(self.demo.show("", item) or "" for item in self.demo.items)]
        label_width = max(text_width(text, 100, bold=True) for text in texts) / 100
        self.plan = _Plan(self.demo, calls, any(self.demo.input.details), label_width)
        self.max_zoom = max(_USUAL_ZOOM, self._whole_width() / _NARROW_STAGE)
        self.zooms_height = self.max_zoom == _USUAL_ZOOM  # Long labels need only width.

    def _whole_width(self) -> float:
        slot = max(56, (self.plan.label_width * LEGIBLE + 12) / _FULLEST)
        return len(self.demo.items) * slot + 24

    def whole_size(self, now: Snapshot) -> QSizeF:
        return QSizeF(self._whole_width(), (self.demo.levels + 1) * 100)

    def describe(self, now: Snapshot) -> str:
        if merging := Merging.at(now):
            lists = (merging.left[merging.a :], merging.right[merging.b :], merging.out)
            left, right, out = (self.demo.show("", items) for items in lists)
            return f"Merging {left} on the left with {right} on the right, after {out}."
        finished = self.trace.result if now.event is Event.END and not now.has_call else None
        items = now.value or finished or now.variables.get("items", self.demo.items)
        return f"The split-and-merge tree, at depth {now.depth}: {self.demo.show('', items)}."

    def paint_in(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        _Picture(self.plan, canvas, area, now, t).paint()


class _Picture:
    def __init__(self, plan: _Plan, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        self.plan, self.canvas, self.now, self.t = plan, canvas, now, t
        self.demo, self.theme = plan.demo, canvas.theme
        self.merging = Merging.at(now)
        self.area = inset(area, 10, 4)
        # A runaway recursion goes deeper than any row, so it is counted in the last.
        self.rows = self.demo.levels + 1
        self.slot = self.area.width() / len(self.demo.items)
        self.pitch = self.area.height() / self.rows
        self.height = min(self.pitch * (0.46 if plan.has_details else 0.38), 76)
        if not plan.has_details:
            self.height = min(self.height, max(self.slot * 0.62, min(self.slot - 3, 40)))
        self.size = self.height * (0.34 if plan.has_details else 0.52)
        self.width = min(max(self.height, plan.label_width * self.size + 12), self.slot * _FULLEST)
        # One long label must not make all the others small.
        fitting = (self.width - 4) / (plan.label_width or 1)
        self.size = min(self.size, max(fitting, LEGIBLE))
        self.stride = self.width + min(3, (self.slot - self.width) / 4)
        self.spans: dict[_Node, QRectF] = {}
        self.flying: list[tuple[QRectF, Item, Tone]] = []

    def cell(self, node: _Node, place: int) -> QRectF:
        span = self.span(node)
        return QRectF(span.left() + place * self.stride, span.top(), self.width, self.height)

    def span(self, node: _Node) -> QRectF:
        if node not in self.spans:
            middle = QPointF(
                (node.start + node.size / 2) * self.slot, (node.row + 0.5) * self.pitch
            )
            width = self.width + (node.size - 1) * self.stride
            self.spans[node] = centred(self.area.topLeft() + middle, width, self.height)
        return self.spans[node]

    def paint(self) -> None:
        self.paint_node(_Node(0, len(self.demo.items), 0), None)
        for rect, item, tone in self.flying:
            self.paint_item(rect, item, tone)

    def paint_node(self, node: _Node, parent: _Node | None) -> None:
        now, call = self.now, self.plan.calls.get(node)
        started = call is not None and call.first <= now.index
        # The step after a call is its split, unless it is a base case.
        if call and call.first < now.index and node.size > 1:
            for half in node.halves():
                self.paint_edge(node, half)
                self.paint_node(half, node)
        if call is None or not started:
            self.paint_waiting(node, parent, Tone.PLAIN)
        elif self.merging and self.merging.owner == call:
            self.paint_output(node, self.merging)
        elif call.returned_by(now.index):
            self.paint_sorted(node, call)
        else:
            self.paint_waiting(node, parent, Tone.ACTIVE)
            if node.size == 1 and now.depth > call.depth:
                self.paint_runaway(node, now.depth - call.depth)
            else:
                self.paint_status(
                    node,
                    "sorting" if now.call == call else "waiting",
                    self.theme.active if now.call == call else self.theme.finished,
                )
        if call and now.has_call and call in (now.call, self.merging and self.merging.owner):
            self.canvas.focus = self.span(node).center()

    def paint_edge(self, node: _Node, half: _Node) -> None:
        call, above, below = self.plan.calls.get(half), self.span(node), self.span(half)
        waiting = call is not None and call.first <= self.now.index < call.last
        colour, width = (self.theme.active, 4) if waiting else (self.theme.line, 1.2)
        start, end = (
            QPointF(above.center().x(), above.bottom()),
            QPointF(below.center().x(), below.top()),
        )
        self.canvas.line(start, between(start, end, self.split_progress(node)), colour, width)

    def split_progress(self, node: _Node | None) -> float:
        call = self.plan.calls.get(node) if node else None
        return self.t if call and self.now.index == call.first + 1 else 1

    def paint_waiting(self, node: _Node, parent: _Node | None, tone: Tone) -> None:
        """Its items in their first order. At a split they come down from the parent."""
        t = self.split_progress(parent)
        for place, item in enumerate(self.demo.items[node.start : node.start + node.size]):
            rect = self.cell(node, place)
            if parent and t < 1:
                self.fly(self.cell(parent, item.place - parent.start), rect, item, tone)
            else:
                self.paint_item(rect, item, tone)

    def paint_sorted(self, node: _Node, call: Call) -> None:
        parent, merging = call.parent, self.merging
        feeding = merging is not None and merging.owner == parent
        # A half is finished with once its parent's merge has returned.
        used = parent is not None and parent.last - 1 <= self.now.index and not feeding
        is_left = parent is not None and call.index == parent.index + 1
        taken = (merging.a if is_left else merging.b) if merging and feeding else 0
        swapped = set() if used or feeding else self.demo.unstable(call.result)
        for place, item in enumerate(call.result):
            rect, tone = (
                self.cell(node, place),
                Tone.FINISHED if used or place < taken else Tone.DONE,
            )
            if merging and feeding and place >= taken:
                if item in merging.heads:
                    tone = Tone.LOOKING if self.now.kind == "compare" else tone
                    self.canvas.spot(rect, item, self.demo.name_of(item))
                    self.paint_index("a" if is_left else "b", rect)
                elif self.now.kind == "merged":
                    tone = Tone.CONFLICT
            self.paint_item(rect, item, Tone.CONFLICT if item in swapped else tone)
        self.paint_gaps(node, len(call.result))
        if used or feeding:
            return
        if lost := node.size - len(call.result):
            self.paint_status(node, f"✗ {lost} lost", self.theme.conflict)
        elif swapped:
            for first, second in reversed_pairs(call.result):
                self.paint_swap(self.cell(node, first), self.cell(node, second))
            self.paint_status(node, "✗ unstable", self.theme.conflict)
        else:
            self.paint_status(node, "✓ sorted", self.theme.done)

    def paint_swap(self, one: QRectF, other: QRectF) -> None:
        """An arrow with two heads, under a pair that has changed places."""
        ends = [QPointF(cell.center().x(), cell.bottom() + 2) for cell in (one, other)]
        reach = 14 + 12 * (other.left() - one.left()) / self.stride
        dip = QPointF(0, min(reach, (self.pitch - self.height) * 0.8))
        curve = QPainterPath(ends[0] + QPointF(0, 6))
        curve.cubicTo(ends[0] + dip, ends[1] + dip, ends[1] + QPointF(0, 6))
        self.canvas.ink(None, self.theme.conflict, 2.5)
        self.canvas.painter.drawPath(curve)
        for end in ends:
            self.canvas.arrowhead(end, end + dip, self.theme.conflict, 9)

    def paint_output(self, node: _Node, merging: Merging) -> None:
        settled = len(merging.out) - (merging.arriving if self.t < 1 else 0)
        self.paint_gaps(node, settled)
        left, right = node.halves()
        for place, item in enumerate(merging.out):
            if place < settled:
                self.paint_item(self.cell(node, place), item, Tone.DONE)
            else:
                half, items = (
                    (left, merging.left) if item in merging.left else (right, merging.right)
                )
                self.fly(
                    self.cell(half, items.index(item)), self.cell(node, place), item, Tone.DONE
                )
        self.paint_status(node, "merging", self.theme.active)

    def paint_gaps(self, node: _Node, filled: int) -> None:
        for place in range(filled, node.size):
            self.canvas.box(
                self.cell(node, place), self.theme.card, self.theme.finished, 1.2, dashed=True
            )

    def fly(self, start: QRectF, end: QRectF, item: Item, tone: Tone) -> None:
        centre = between(start.center(), end.center(), self.t)
        self.flying.append((centred(centre, self.width, self.height), item, tone))

    def paint_item(self, rect: QRectF, item: Item, tone: Tone) -> None:
        if not rect.intersects(self.canvas.visible):
            return
        self.canvas.cell(rect, "", tone)
        if tone is Tone.CONFLICT:
            radius = min(9, self.height / 4)
            paint_cross(self.canvas, QPointF(rect.center().x(), rect.top() - radius / 3), radius)
        ink, label = self.theme.cell(tone)[2], self.demo.labels[item.place]
        if self.plan.has_details:
            shift = QPointF(0, self.size * 0.62)
            self.paint_label(label, rect.center() - shift, ink, bold=True)
            self.paint_label(self.demo.show("", item) or "", rect.center() + shift, ink, bold=False)
        else:
            self.paint_label(label, rect.center(), ink, bold=True)

    def paint_label(self, text: str, at: QPointF, ink: QColor, bold: bool) -> None:
        room = self.width - 4
        size = fitting_size(text, room, self.size, bold)
        if size < SMALLEST or (size < _LEAST_TEXT and len(text) > 4):
            size = int(min(self.size, _LEAST_TEXT))
        if size >= SMALLEST:
            self.canvas.text(text, at, size, ink, bold=bold, width=room)

    def paint_index(self, name: str, cell: QRectF) -> None:
        if self.pitch - self.height >= 2 * LEGIBLE:
            tip = QPointF(cell.center().x(), cell.top() - 3)
            self.canvas.disc(tip - QPointF(0, 19), 10, self.theme.card)
            self.canvas.arrowhead(tip, tip - QPointF(0, 1), self.theme.text, 8)
            self.canvas.text(name, tip - QPointF(0, 20), LEGIBLE + 1, bold=True)

    def paint_runaway(self, node: _Node, calls: int) -> None:
        """The calls below the last row. Nothing else is ever drawn there, so any width will do."""
        span, text = self.span(node), f"+{counted(calls, 'call')}"
        at = QPointF(span.left(), span.bottom() + 13)
        self.canvas.text(text, at, LEGIBLE, self.theme.conflict, bold=True, align=Align.LEFT)

    def paint_status(self, node: _Node, text: str, colour: QColor) -> None:
        """Beside the node if its own columns have the room, otherwise on its shoulder."""
        span, wide = self.span(node), text_width(text, LEGIBLE, bold=True)
        call = self.plan.calls[node]
        on_left = call.parent is not None and call.index == call.parent.index + 1
        align, way = (Align.RIGHT, -1) if on_left else (Align.LEFT, 1)
        if (node.size * self.slot - span.width()) / 2 >= wide + 8:
            at = span.center() + QPointF(way * (span.width() / 2 + 8), 0)
            self.canvas.text(text, at, LEGIBLE, colour, bold=True, align=align)
        elif self.pitch - self.height >= 2 * LEGIBLE and node.size * self.slot >= wide:
            # The edge comes in from the parent's side, so the other side is the clearer.
            shift = min(wide / 2 + 6, (node.size * self.slot - wide) / 2)
            y = span.top() - 13 if node.size > 1 else span.bottom() + 13
            at = QPointF(span.center().x() + (way * shift if node.size > 1 else 0), y)
            self.canvas.painter.fillRect(centred(at, wide, 14), self.theme.card)
            self.canvas.text(text, at, LEGIBLE, colour, bold=True)
