"""A graph with the exploration's marks on it, above the nodes in the order visited."""

from PySide6.QtCore import QPointF, QRectF, QSizeF

from recursion_core.classics.exploration import ExplorationDemo
from recursion_core.graphs.demos.picture import NodeMark, Picture, name_of
from recursion_core.progress import Progress
from recursion_core.tracing import Snapshot, Tone
from recursion_desktop.drawing.canvas import Align, Canvas, cut_top
from recursion_desktop.drawing.graphs import GraphDrawing, paint_node
from recursion_desktop.drawing.text import LEGIBLE
from recursion_desktop.stages.classics.stage import OUTPUT_HEIGHT, ClassicStage, paint_output

_MOST_LISTED = 60  # More visits than could ever fit in the row.
_KEY = {
    "on the stack": NodeMark(Tone.ACTIVE),
    "finished": NodeMark(Tone.DONE, filled=True),
    "repeated": NodeMark(Tone.CONFLICT, filled=True),
}


class GraphStage(ClassicStage[ExplorationDemo]):
    name = "graph"
    max_zoom = 12.0

    def prepare(self, progress: Progress) -> None:
        self._drawing = GraphDrawing(self.demo.graph, self.demo.layout, progress)

    def _latest(self, now: Snapshot) -> list[str]:
        count = now.count("visit")
        return self.demo.visits[max(0, count - _MOST_LISTED) : count]

    def describe(self, now: Snapshot) -> str:
        names = " ".join(name_of(self.demo.graph, node) for node in self._latest(now))
        return f"A graph of {len(self.demo.graph.needs)} nodes. Latest visits: {names or 'none'}."

    def whole_size(self, now: Snapshot) -> QSizeF:
        return self._drawing.whole_size + QSizeF(40, 140)

    def paint_picture(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        demo, drawing = self.demo, self._drawing
        room, _ = cut_top(area, area.height() - OUTPUT_HEIGHT)
        fit = drawing.fit(room)
        before = demo.picture(self.trace[now.index - 1]) if now.index and t < 1 else None
        picture = demo.picture(now)
        drawing.paint(canvas, fit, picture, before, t)
        if (room.width() - drawing.whole_size.width() * fit.scale) / 2 > 130:
            _paint_key(canvas, room, picture)
        latest = self._latest(now)
        source = drawing.rect(fit, latest[-1]).center() if now.kind == "visit" else None
        labels = [name_of(demo.graph, node) for node in latest]
        paint_output(canvas, area, labels, source, t)


def _paint_key(canvas: Canvas, area: QRectF, picture: Picture) -> None:
    repeats = any(mark.tone is Tone.CONFLICT for mark in picture.nodes.values())
    for row, (meaning, mark) in enumerate(_KEY.items()):
        if mark.tone is Tone.CONFLICT and not repeats:
            continue
        sample = QRectF(area.left() + 2, area.top() + 8 + 28 * row, 26, 20)
        paint_node(canvas, sample, "", mark)
        at = QPointF(sample.right() + 7, sample.center().y())
        canvas.text(meaning, at, LEGIBLE, canvas.theme.finished, align=Align.LEFT)
