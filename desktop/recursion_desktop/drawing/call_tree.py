"""The calls so far as a tree, for any demo: arguments going down and results coming up."""

from array import array
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import Any, NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor

from recursion_core.progress import Progress, paced
from recursion_core.tracing import Call, Event, Snapshot, Tone
from recursion_core.tracing.trace import NO_CALL
from recursion_core.words import counted
from recursion_desktop.drawing.canvas import Align, Canvas, between, centred, inset
from recursion_desktop.drawing.fitting import paint_left_out, squeezed
from recursion_desktop.drawing.stage import GoTo, Stage
from recursion_desktop.drawing.text import LEGIBLE, fitting_size, text_width
from recursion_desktop.drawing.theme import Theme
from recursion_desktop.drawing.trees import Placed, TreeLayout, tree_around, whole_tree

_ROW = 64  # The least height of a row, with its edges.
_PANEL_ROW = 52  # Where no more than three would fit. The text is then the call stack's size.
_ONE_LINE_ROW = 32  # Where not even two of those would. A call then has one line, not two.
_MOST_COLUMNS, _MOST_ROWS = 128, 48
_CORNER = 30  # Kept free beside the top node, to count the calls above it.
_SAMPLED, _WIDE_FAMILY = 37, 1000  # Every 37th call is enough to find the parents of so many.
_RUN = -1  # Stands above the outermost calls, when there are several.


class Look(NamedTuple):
    """How a call's box is painted."""

    states: Sequence[str]  # Ways to say how it stands, the fullest first.
    sign: str  # The same in one character, if it has returned.
    colour: QColor
    fill: QColor
    dashed: bool = False


class CallTreeStage(Stage[Any]):
    """Nodes are calls' numbers. A helper that never recurses, such as merge, gets no node."""

    name = "call tree"
    shows_input = False
    max_zoom = 8.0

    def prepare(self, progress: Progress) -> None:
        trace = self.trace
        self._roots = [call.index for call in trace.roots()]
        self._functions = self.functions()
        self._functions |= {Call(trace, index).function for index in self._roots[:1]}
        has_node = [site.function in self._functions for site in trace.sites]
        firsts = paced(trace.call_first, progress)
        self._starts = array("i", (step for step in firsts if has_node[trace.step_site[step]]))
        self._root = self._roots[0] if len(self._roots) == 1 else _RUN
        self._families: dict[int, Sequence[int]] = {_RUN: self._roots}
        for parent, seen in Counter(trace.call_parent[::_SAMPLED]).items():
            if parent != NO_CALL and seen * _SAMPLED > _WIDE_FAMILY:
                self._children(parent, progress)  # Listing these would stall a paint.
        calls = map(trace.step_call.__getitem__, paced(self._starts, progress))
        self._height = max(map(trace.call_depth.__getitem__, calls), default=0)
        self._height += self._root == _RUN
        self._worded: dict[int, tuple[list[str], str | None]] = {}
        self._cached: tuple[object, TreeLayout[int]] | None = None
        # Columns are as wide as the typical label, and the few wider ones are made smaller.
        sample = self._starts[:: len(self._starts) // 60 + 1]
        widths = sorted(
            text_width(self.labels_of(trace[s].call)[-1], LEGIBLE, True) for s in sample
        )
        self._column = min(190.0, max(64.0, widths[len(widths) // 3] + 24)) if widths else 64.0

    @property
    def unfolded_height(self) -> float:
        return self._height * _ROW + 9

    def functions(self) -> set[str]:
        """Those whose calls get a node."""
        return {site.function for site in self.trace.sites if site.event is Event.WAIT}

    def _children(self, index: int, progress: Progress | None = None) -> Sequence[int]:
        if index not in self._families:
            calls = paced(Call(self.trace, index).children, progress or Progress())
            self._families[index] = array(
                "i", (c.index for c in calls if c.function in self._functions)
            )
        return self._families[index]

    def _path(self, now: Snapshot, most: int) -> tuple[list[int], int]:
        """The last `most` nodes on the way to where the run is, and how many come before them."""
        call: Call | None = now.call if now.has_call else None
        if call is None and now.count(Event.CALL):  # The run is over: show what it came to.
            call = Call(self.trace, self._roots[-1])
        path: list[int] = []
        while call and len(path) < most:
            if call.function in self._functions:
                path.append(call.index)
            call = call.parent
        if call is None and len(path) < most and (self._root == _RUN or not path):
            path.append(self._root)
        return path[::-1], call.depth if call else 0

    def _layout(self, area: QRectF, now: Snapshot) -> TreeLayout[int]:
        columns = max(2, min(_MOST_COLUMNS, int(area.width() / self._column)))
        rows = max(2, min(_MOST_ROWS, int(area.height() / _least_row(area)), self._height))
        path, above = self._path(now, rows)
        key = columns, rows, path
        cached = self._cached
        if cached is None or cached[0] != key:
            layout = whole_tree(self._root, self._children, columns, rows)
            cached = (
                key,
                layout or tree_around(path, self._children, columns, rows, above, margins=True),
            )
            self._cached = cached
        return cached[1]

    def whole_size(self, now: Snapshot) -> QSizeF:
        layout = whole_tree(self._root, self._children, _MOST_COLUMNS, _MOST_ROWS)
        columns, rows = (layout.columns, layout.rows) if layout else (32, min(self._height, 16))
        return QSizeF(columns * (self._column + 8) + 24, rows * (_ROW + 8) + 24)

    def describe(self, now: Snapshot) -> str:
        calls = counted(bisect_right(self._starts, now.index), "call")
        top = [self.recording.signature(frame.call) for frame in islice(now.frames(), 1)]
        return f"A tree of {calls} so far." + "".join(f" The current one is {s}." for s in top)

    def paint(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        if not now.count(Event.CALL):
            text = "The tree grows here as calls are made."
            canvas.paragraph(
                text, inset(area, 12), LEGIBLE, canvas.theme.finished, align=Align.CENTRE
            )
            return
        area = area.adjusted(8, 0, -8, -8)  # The last row's counts hang below it.
        layout, one_line = self._layout(area, now), _least_row(area) == _ONE_LINE_ROW
        area.setHeight(min(area.height(), layout.rows * max(150, area.width() / 7)))
        column, row = area.width() / layout.columns, area.height() / layout.rows
        size = min(24.0, row / (2.3 if one_line else 4), LEGIBLE * max(1, column / self._column))
        height = size * (1.5 if one_line else 2.6)
        shown = [
            p for p in layout.nodes if p.node == _RUN or self.trace.call_first[p.node] <= now.index
        ]
        room = _room_for_each(shown, area.width(), column)
        if layout.rows_above:
            room[shown[0]] -= 2 * _CORNER
        centres = {placed: layout.centre(placed, area) for placed in shown}
        if now.event is Event.CALL:
            for placed in shown:
                if placed.node == now.call.index and placed.parent:
                    centres[placed] = between(centres[placed.parent], centres[placed], t)

        for placed in shown:
            if placed.parent:
                waiting = not Call(self.trace, placed.node).returned_by(now.index)
                colour, width = (canvas.theme.active, 3.5) if waiting else (canvas.theme.line, 1)
                reach = QPointF(0, height / 2)
                canvas.line(centres[placed.parent] + reach, centres[placed] - reach, colour, width)
        boxes = {placed: centred(centres[placed], room[placed] - 6, height) for placed in shown}
        for placed, box in boxes.items():
            if placed.node == _RUN:
                foot = QPointF(box.center().x(), box.bottom() - size * 0.7)
                boxes[placed] = canvas.tag("start", foot, size, canvas.theme.finished)
            elif box.intersects(canvas.visible) or (now.has_call and placed.node == now.call.index):
                boxes[placed] = self._paint_call(canvas, placed, box, size, now, t)
        for placed in shown:
            if placed.paged and (t == 1 or now.event is not Event.CALL):
                self._paint_left_out(canvas, placed, boxes, now, column / 2)
        if layout.rows_above:
            _paint_rows_above(canvas, layout.rows_above, area, boxes[shown[0]])

    def _paint_left_out(
        self,
        canvas: Canvas,
        parent: Placed[int],
        boxes: dict[Placed[int], QRectF],
        now: Snapshot,
        margin: float,
    ) -> None:
        if family := [boxes[child] for child in parent.children if child in boxes]:
            children, before = self._children(parent.node), parent.children[0].left_out
            called = bisect_right(children, now.index, key=self.trace.call_first.__getitem__)
            after = called - before - len(family)
            paint_left_out(canvas, family[0], family[-1], before, after, margin)

    def _calls_inside(self, call: Call, now: Snapshot) -> int:
        so_far = bisect_right(self._starts, min(now.index, call.last))
        return so_far - bisect_right(self._starts, call.first)

    def _paint_call(
        self,
        canvas: Canvas,
        placed: Placed[int],
        room: QRectF,
        size: float,
        now: Snapshot,
        t: float,
    ) -> QRectF:
        """Returns the part of `room` that it takes."""
        theme, call = canvas.theme, Call(self.trace, placed.node)
        returned = call.returned_by(now.index)
        # A call whose helper is running is still the current one.
        helper = now.has_call and now.call.function not in self._functions
        current = now.has_call and call == (now.call.parent if helper else now.call)
        labels, look = self._words(call)[0], self.look_of(call, now, theme)
        states = look.states
        if current and not returned:
            states = [now.call.function if helper else "running"]

        inner, one_line = room.width() - 6, room.height() < 2 * size
        if one_line and returned:
            labels = [f"{labels[-1]} {end}" for end in (*states[:-2], look.sign)] + labels[-1:]
        label, label_size = squeezed(labels, inner, size, size * 0.8, bold=True)
        state, state_size = ("", 0) if one_line else squeezed(states, inner, size, 14)
        wide = max(text_width(label, label_size, bold=True), text_width(state, state_size))
        box = centred(room.center(), min(room.width(), wide + size), room.height())
        fill, outline, ink = look.fill, look.colour, theme.text
        if current:
            fill, outline, ink = theme.cell(Tone.LOOKING)
        canvas.box(box, fill, outline, 1.2 if returned and not current else 2.2, dashed=look.dashed)
        if placed.folded and not one_line and (inside := self._calls_inside(call, now)):
            _paint_count(canvas, box, inside, size, outline)

        shift = QPointF(0, 0 if one_line else size * 0.6)
        canvas.text(label, box.center() - shift, label_size, ink, bold=True, width=inner)
        if state:
            colour = ink if current else look.colour
            with canvas.faded(t if call.last == now.index else 1):
                canvas.text(state, box.center() + shift, state_size, colour, width=inner)

        tip = self.recording.signature(call) + (f"\n{states[0]}" if returned else "")
        canvas.spot(box, GoTo(call.first), tip)
        if current:
            canvas.focus = box.center()
        return box

    def look_of(self, call: Call, now: Snapshot, theme: Theme) -> Look:
        if not call.returned_by(now.index):
            return Look(["waiting"], "", theme.active, theme.card)
        result = self._words(call)[1]
        said = [f"↑ {result}", result] if result else []
        if self.trace.value_at(call.last) is False:
            return Look([*said, "✗"], "✗", theme.finished, theme.tint(theme.finished, 0.14))
        return Look([*said, "done"], "✓", theme.done, theme.tint(theme.done, 0.08))

    def _words(self, call: Call) -> tuple[list[str], str | None]:
        """Its labels and its eventual result, which are slow to find at every frame."""
        if call.index not in self._worded:
            if len(self._worded) > _MOST_COLUMNS * _MOST_ROWS:
                self._worded.clear()
            result = self.demo.call_result(call) if call.returned_by(self.recording.last) else None
            self._worded[call.index] = self.labels_of(call), result
        return self._worded[call.index]

    def labels_of(self, call: Call) -> list[str]:
        """The fullest first. The function's name is the part that can be spared."""
        label = self.demo.call_label(call) or call.function
        if len(self._functions) > 1 and label != call.function:
            return [f"{call.function} {label}", label]
        return [label]


class CallTreePanel(CallTreeStage):
    shows_overflow = False  # The stage beside it does.


def _least_row(area: QRectF) -> float:
    if area.height() >= 4 * _ROW:
        return _ROW
    return _PANEL_ROW if area.height() >= 2 * _PANEL_ROW else _ONE_LINE_ROW


def _paint_rows_above(canvas: Canvas, rows: int, area: QRectF, top: QRectF) -> None:
    at = area.topLeft() + QPointF(2, 14)
    text, size = squeezed([f"↑ {rows:,} above", f"↑{rows:,}"], top.left() - at.x() - 4, LEGIBLE, 14)
    canvas.text(text, at, size, canvas.theme.active, align=Align.LEFT)


def _paint_count(canvas: Canvas, box: QRectF, calls: int, size: float, colour: QColor) -> None:
    """A tab that hangs from a folded node, and hides any edge that passes beneath it."""
    text = f"+{calls:,}"
    size = fitting_size(text, box.width() - 6, min(size, max(14, size * 0.9)))
    tab = QRectF(0, box.bottom(), text_width(text, size) + 6, size * 1.1)
    tab.moveLeft(box.center().x() - tab.width() / 2)
    canvas.box(tab, canvas.theme.card, colour, 1, radius=2)
    canvas.text(text, tab.center(), size, canvas.theme.finished)


def _room_for_each(
    nodes: list[Placed[int]], width: float, column: float
) -> dict[Placed[int], float]:
    """How wide each node may be without touching a neighbour in its row, or the edge."""
    room = {placed: 2 * min(placed.x, 1 - placed.x) * width for placed in nodes}
    last_in_row: dict[int, Placed[int]] = {}
    for placed in nodes:
        if placed.parent and placed.parent.paged:
            room[placed] = column
        if before := last_in_row.get(placed.row):
            gap = (placed.x - before.x) * width
            room[before], room[placed] = min(room[before], gap), min(room[placed], gap)
        last_in_row[placed.row] = placed
    return room
