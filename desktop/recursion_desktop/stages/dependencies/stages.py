"""The drawing of a dependency graph, with its cycles and its order beneath it."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, QSizeF

from recursion_core.graphs.demos.extent import MOST_NODES_DRAWN
from recursion_core.graphs.demos.following import Part
from recursion_core.graphs.demos.graph_demo import GraphDemo
from recursion_core.graphs.demos.picture import Picture
from recursion_core.progress import Progress
from recursion_core.tracing import Recording, Snapshot
from recursion_core.words import counted
from recursion_desktop.drawing.canvas import Align, Canvas, between
from recursion_desktop.drawing.graphs import (
    LARGEST_SCALE,
    LEAST_SCALE_FOR_LABELS,
    Fit,
    GraphDrawing,
)
from recursion_desktop.drawing.stage import Stage
from recursion_desktop.drawing.text import LEGIBLE, SMALLEST, fitting_size
from recursion_desktop.stages.dependencies.footer import Footer

WHOLE_GRAPH = "whole graph"  # The key of a spot.

_HEADING_HEIGHT = 30
_WIDEST_BESIDE_CODE = 640
_NODES_DESCRIBED = 30


class GraphStage(Stage[GraphDemo[Any]]):
    name = "graph"

    def prepare(self, progress: Progress) -> None:
        demo = self.demo
        self.drawing = GraphDrawing(demo.shown, demo.layout, progress)
        self._footer = Footer(demo, self.trace)
        self._heading = _HEADING_HEIGHT if demo.extent else 0
        self._pictures: dict[int, Picture] = {}
        self._followed: dict[Part, GraphDrawing] = {}
        whole = self.drawing.whole_size
        self.max_zoom = max(3, whole.width() / 250, whole.height() / 200)

    def drawing_at(self, now: Snapshot) -> GraphDrawing:
        """`drawing`, unless the search has left it."""
        part, followed = self.demo.part_at(self.demo.pictured(now)), self._followed
        if part is self.demo.first_part:
            return self.drawing
        if part not in followed:
            drawing = GraphDrawing(part.graph, part.layout, Progress())
            self._followed = followed = dict(list(followed.items())[-1:]) | {part: drawing}
        return followed[part]

    def fit(self, area: QRectF, visible: QRectF, drawing: GraphDrawing | None = None) -> Fit:
        """Zooming enlarges the area, and the heading and the footer stay as they are."""
        room = area.adjusted(0, self._heading + 2, 0, -self._footer.height(visible))
        largest = LARGEST_SCALE * max(1, area.width() / visible.width())
        return (drawing or self.drawing).fit(room, largest)

    def room(self, visible: QRectF) -> QRectF:
        """What is left between the heading and the footer."""
        return visible.adjusted(0, self._heading, 0, -self._footer.height(visible))

    def paint(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        visible = area.intersected(canvas.visible)
        if visible.isEmpty():
            return
        now = self.demo.pictured(now)
        picture, part = self._picture(now.index), self.demo.part_at(now)
        drawing = self.drawing_at(now)
        fit, before = self.fit(area, visible, drawing), picture
        if t < 1 and now.index:
            left = self.drawing_at(self.trace[now.index - 1])
            before = self._picture(now.index - 1)
            if left is not drawing:
                fit = _sliding(left, self.fit(area, visible, left), drawing, fit, t)
                before = replace(before, nodes=picture.nodes | before.nodes)
        room = self.room(visible)
        earlier = len(canvas.spots)
        with canvas.clipped(room):
            drawing.paint(canvas, fit, picture, before, t, draggable=self.demo.is_editable)
            if not picture.banded:  # A band says how many it leaves out.
                _paint_hidden_neighbours(canvas, part, drawing, fit)
        # A node panned behind the footer cannot be clicked there.
        footer = QRectF(room.bottomLeft(), visible.bottomRight())
        canvas.spots[earlier:] = [s for s in canvas.spots[earlier:] if not footer.contains(s.rect)]
        if part.heading:
            self._paint_heading(canvas, visible, part.heading)
        newest = picture.row[-1] if picture.row_length == before.row_length + 1 else None
        is_drawn = newest is not None and newest in part.graph.needs
        source = drawing.rect(fit, str(newest)) if is_drawn else None
        too_small = fit.scale < LEAST_SCALE_FOR_LABELS
        self._footer.paint(canvas, visible, picture, source, t, too_small)

    def _paint_heading(self, canvas: Canvas, visible: QRectF, text: str) -> None:
        y, room = visible.top() + _HEADING_HEIGHT / 2 + 3, visible.width() - 28
        if len(self.demo.graph.needs) <= MOST_NODES_DRAWN:
            button = canvas.tag(
                "All", QPointF(visible.right() - 30, y), LEGIBLE, canvas.theme.active
            )
            canvas.spot(button, WHOLE_GRAPH, "Show the whole graph")
            room -= button.width() + 4
        at = QPointF(visible.left() + 14, y)
        size = max(SMALLEST, fitting_size(text, room, LEGIBLE))
        canvas.text(text, at, size, canvas.theme.finished, align=Align.LEFT, width=room)

    def _picture(self, step: int) -> Picture:
        """A glide paints the same two steps many times."""
        pictures = self._pictures
        if step not in pictures:
            pictures = {near: pictures[near] for near in (step - 1, step + 1) if near in pictures}
            pictures[step] = self.demo.picture(self.trace[step])
            self._pictures = pictures
        return pictures[step]

    def describe(self, now: Snapshot) -> str:
        now = self.demo.pictured(now)
        demo, picture, part = self.demo, self._picture(now.index), self.demo.part_at(now)
        words = {(mark.tone, mark.filled): word for word, mark in picture.legend}
        sentences = [f"A graph of {counted(len(demo.graph.needs), 'node')}."]
        sentences += [f"{part.heading}."] if part.heading else []
        for title, detail, box in (
            part.layout.bands[: -_NODES_DESCRIBED - 1 : -1] if picture.banded else ()
        ):
            inside = [n for n, at in part.layout.boxes.items() if box.holds((at.x, at.y))]
            sentences.append(f"{title}, {detail}: {demo.all_called(inside)}.")
        for node in part.graph.nodes[:_NODES_DESCRIBED]:
            mark = picture.nodes.get(node)
            state = [words.get((mark.tone, mark.filled), ""), mark.badge] if mark else []
            state += ["on a cycle"] if mark and mark.on_cycle else []
            needs = f"needs {demo.all_called(demo.graph.needs[node]) or 'nothing'}"
            sentences.append(f"{demo.called(node)}: {', '.join(filter(None, [*state, needs]))}.")
        if picture.row:
            sentences.append(f"{picture.row_title}: {', '.join(map(demo.called, picture.row))}.")
        return " ".join([*sentences, *(f"{line}." for line in picture.lines)])

    def whole_size(self, now: Snapshot) -> QSizeF:
        size = self.drawing_at(now).whole_size.expandedTo(QSizeF(480, 0))
        footer = self._footer.height(QRectF(0, 0, size.width(), size.height() + 1000))
        return size + QSizeF(0, self._heading + footer + 2)


def _sliding(old: GraphDrawing, was: Fit, new: GraphDrawing, fit: Fit, t: float) -> Fit:
    """A new part glides in from where a node that it shares with the old one stood."""
    shared = next((node for node in new.graph.needs if node in old.graph.needs), None)
    if shared is None:
        return fit
    scale = was.scale + (fit.scale - was.scale) * t
    at = between(old.rect(was, shared).center(), new.rect(fit, shared).center(), t)
    return Fit(scale, at - QPointF(*new.layout.boxes[shared][:2]) * scale)


def _paint_hidden_neighbours(canvas: Canvas, part: Part, drawing: GraphDrawing, fit: Fit) -> None:
    size = min(LEGIBLE, 14 * fit.scale)
    for node, count in part.hidden_edges.items() if size >= SMALLEST else ():
        at = drawing.rect(fit, node).bottomLeft() + QPointF(2 * fit.scale, 4 * fit.scale)
        rect = canvas.tag(f"+{count:,}", at, size, canvas.theme.finished)
        canvas.spot(rect, ("more", node), f"{counted(count, 'more edge')}; click to look there")


class WideGraphStage(GraphStage):
    """A larger graph opens without the code, which would leave too little room for its names."""

    name = "wide graph"
    shows_code = False

    @classmethod
    def suits(cls, recording: Recording[GraphDemo[Any]]) -> bool:
        layout = recording.demo.layout
        return bool(layout.bands) or layout.bounds.width > _WIDEST_BESIDE_CODE
