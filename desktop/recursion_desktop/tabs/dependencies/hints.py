"""What the drawing shows under the mouse. None of it is part of the scene."""

from PySide6.QtCore import QPointF, QRectF

from recursion_core.graphs.demos.picture import EdgeMark, NodeMark, name_of
from recursion_core.graphs.layout.routing import straight
from recursion_core.tracing import Tone
from recursion_desktop.drawing.canvas import Align, Canvas, inset
from recursion_desktop.drawing.graphs import LEAST_READABLE_SCALE, Fit, GraphDrawing, paint_node
from recursion_desktop.drawing.text import LEGIBLE

_TANGLED = 25  # With more edges than this, one node's are hard to follow.
_MOST_TRACED = 200


def paint_attention(canvas: Canvas, drawing: GraphDrawing, fit: Fit, node: str) -> None:
    """Picks out one node's edges, and names it if its label is too small to read."""
    if len(drawing.layout.routes) > _TANGLED:
        for edge in [edge for edge in drawing.layout.routes if node in edge][:_MOST_TRACED]:
            drawing.paint_edge(canvas, fit, edge, EdgeMark(Tone.PLAIN))
    if fit.scale < LEAST_READABLE_SCALE:
        drawing.call_out(canvas, fit, node, canvas.theme.text)


def paint_move(canvas: Canvas, drawing: GraphDrawing, fit: Fit, node: str, to: QPointF) -> None:
    rect = drawing.rect(fit, node)
    canvas.line(rect.center(), to, canvas.theme.line, 1.5, dashed=True)
    rect.moveCenter(to)
    with canvas.faded(0.85):
        paint_node(canvas, rect, name_of(drawing.graph, node), NodeMark(Tone.ACTIVE))
    _say(canvas, "Drop it on a node to make an edge")


def paint_link(canvas: Canvas, drawing: GraphDrawing, fit: Fit, needer: str, needed: str) -> None:
    colour, boxes = canvas.theme.active, drawing.layout.boxes
    start, *_, end, tip = map(fit.to_canvas, straight(boxes[needer], boxes[needed]))
    canvas.box(inset(drawing.rect(fit, needed), -3), None, colour, 3)
    canvas.line(start, end, colour, 3)
    canvas.arrowhead(tip, start, colour, 16)
    _say(canvas, f"{name_of(drawing.graph, needer)} needs {name_of(drawing.graph, needed)}")


def _say(canvas: Canvas, text: str) -> None:
    """In place of the key, along the bottom."""
    strip = QRectF(canvas.visible)
    strip.setTop(strip.bottom() - 32)
    canvas.box(strip, canvas.theme.card)
    at = QPointF(strip.left() + 12, strip.center().y())
    canvas.text(
        text,
        at,
        LEGIBLE,
        canvas.theme.active,
        bold=True,
        align=Align.LEFT,
        width=strip.width() - 24,
    )
