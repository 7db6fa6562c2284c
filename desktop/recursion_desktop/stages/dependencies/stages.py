"""The drawing of a dependency graph, with its cycles and its order beneath it."""

from typing import Any

from PySide6.QtCore import QPointF, QRectF, QSizeF

from recursion_core.graphs.demos.extent import MOST_NODES_DRAWN
from recursion_core.graphs.demos.graph_demo import GraphDemo
from recursion_core.graphs.demos.picture import Picture
from recursion_core.progress import Progress
from recursion_core.tracing import Recording, Snapshot
from recursion_core.words import counted
from recursion_desktop.drawing.canvas import Align, Canvas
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
        whole = self.drawing.whole_size
        self.max_zoom = max(3, whole.width() / 250, whole.height() / 200)

    def fit(self, area: QRectF, visible: QRectF) -> Fit:
        """Zooming enlarges the area, and the heading and the footer stay as they are."""
        room = area.adjusted(0, self._heading + 2, 0, -self._footer.height(visible))
        return self.drawing.fit(room, LARGEST_SCALE * max(1, area.width() / visible.width()))

    def room(self, visible: QRectF) -> QRectF:
        """What is left between the heading and the footer."""
        return visible.adjusted(0, self._heading, 0, -self._footer.height(visible))

    def paint(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        visible = area.intersected(canvas.visible)
        if visible.isEmpty():
            return
        picture = self._picture(now.index)
        before = self._picture(now.index - 1) if t < 1 and now.index else picture
        fit = self.fit(area, visible)
        room = self.room(visible)
        earlier = len(canvas.spots)
        with canvas.clipped(room):
            self.drawing.paint(canvas, fit, picture, before, t, draggable=self.demo.is_editable)
            self._paint_hidden_neighbours(canvas, fit)
        # A node panned behind the footer cannot be clicked there.
        footer = QRectF(room.bottomLeft(), visible.bottomRight())
        canvas.spots[earlier:] = [s for s in canvas.spots[earlier:] if not footer.contains(s.rect)]
        if self.demo.extent:
            self._paint_heading(canvas, visible)
        newest = picture.row[-1] if picture.row_length == before.row_length + 1 else None
        source = (
            self.drawing.rect(fit, newest)
            if newest is not None and newest in self.demo.shown.needs
            else None
        )
        too_small = fit.scale < LEAST_SCALE_FOR_LABELS
        self._footer.paint(canvas, visible, picture, source, t, too_small)

    def _paint_heading(self, canvas: Canvas, visible: QRectF) -> None:
        y, room = visible.top() + _HEADING_HEIGHT / 2 + 3, visible.width() - 28
        if len(self.demo.graph.needs) <= MOST_NODES_DRAWN:
            button = canvas.tag(
                "All", QPointF(visible.right() - 30, y), LEGIBLE, canvas.theme.active
            )
            canvas.spot(button, WHOLE_GRAPH, "Show the whole graph")
            room -= button.width() + 4
        at, text = QPointF(visible.left() + 14, y), f"Showing {self.demo.extent}"
        size = max(SMALLEST, fitting_size(text, room, LEGIBLE))
        canvas.text(text, at, size, canvas.theme.finished, align=Align.LEFT, width=room)

    def _paint_hidden_neighbours(self, canvas: Canvas, fit: Fit) -> None:
        size = min(LEGIBLE, 14 * fit.scale)
        for node, count in self.demo.hidden_edges.items() if size >= SMALLEST else ():
            at = self.drawing.rect(fit, node).bottomLeft() + QPointF(2 * fit.scale, 4 * fit.scale)
            rect = canvas.tag(f"+{count:,}", at, size, canvas.theme.finished)
            canvas.spot(rect, ("more", node), f"{counted(count, 'more edge')}; click to look there")

    def _picture(self, step: int) -> Picture:
        """A glide paints the same two steps many times."""
        pictures = self._pictures
        if step not in pictures:
            pictures = {near: pictures[near] for near in (step - 1, step + 1) if near in pictures}
            pictures[step] = self.demo.picture(self.trace[step])
            self._pictures = pictures
        return pictures[step]

    def describe(self, now: Snapshot) -> str:
        demo, picture = self.demo, self._picture(now.index)
        words = {(mark.tone, mark.filled): word for word, mark in picture.legend}
        sentences = [f"A graph of {demo.extent or counted(len(demo.graph.needs), 'node')}."]
        for node in demo.shown.nodes[:_NODES_DESCRIBED]:
            mark = picture.nodes.get(node)
            state = [words.get((mark.tone, mark.filled), ""), mark.badge] if mark else []
            state += ["on a cycle"] if mark and mark.on_cycle else []
            needs = f"needs {demo.all_called(demo.graph.needs[node]) or 'nothing'}"
            sentences.append(f"{demo.called(node)}: {', '.join(filter(None, [*state, needs]))}.")
        if picture.row:
            sentences.append(f"{picture.row_title}: {', '.join(map(demo.called, picture.row))}.")
        return " ".join([*sentences, *(f"{line}." for line in picture.lines)])

    def whole_size(self, now: Snapshot) -> QSizeF:
        size = self.drawing.whole_size.expandedTo(QSizeF(480, 0))
        footer = self._footer.height(QRectF(0, 0, size.width(), size.height() + 1000))
        return size + QSizeF(0, self._heading + footer + 2)


class WideGraphStage(GraphStage):
    """A larger graph opens without the code, which would leave too little room for its names."""

    name = "wide graph"
    shows_code = False

    @classmethod
    def suits(cls, recording: Recording[GraphDemo[Any]]) -> bool:
        return recording.demo.layout.bounds.width > _WIDEST_BESIDE_CODE
