"""What the drawing shows under the mouse. None of it is part of the scene."""

from PySide6.QtCore import QPointF, QRectF

from recursion_core.graphs.demos.picture import EdgeMark, NodeMark, name_of
from recursion_core.graphs.formats.origins import Origin
from recursion_core.graphs.layout.routing import straight
from recursion_core.tracing import Tone
from recursion_desktop.drawing.canvas import Align, Canvas, inset
from recursion_desktop.drawing.graphs import LEAST_READABLE_SCALE, Fit, GraphDrawing, paint_node
from recursion_desktop.drawing.text import LEGIBLE, fitting_size

_TANGLED = 25  # With more edges than this, one node's are hard to follow.
_MOST_TRACED = 200
_ORIGIN_LINE, _ORIGIN_SIZE = 31, 22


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


def paint_origin(canvas: Canvas, edge_in_words: str, origin: Origin, top: float) -> None:
    """A card in place of the footer, which begins at `top`."""
    theme, card = canvas.theme, inset(canvas.visible, 4)
    card.setTop(min(top, card.bottom() - 2 * _ORIGIN_LINE))
    canvas.box(card, theme.tint(theme.looking), theme.looking, 2)
    room = card.width() - 24
    place = origin.place if origin.file else origin.place.lower()
    lines = (f"{edge_in_words}, because of {place}:", False), (origin.text, True)
    for row, (text, mono) in enumerate(lines):
        at = QPointF(card.left() + 12, card.center().y() + (row - 0.5) * _ORIGIN_LINE)
        size = max(13, fitting_size(text, room, _ORIGIN_SIZE, bold=True, mono=mono))
        canvas.text(text, at, size, bold=True, mono=mono, align=Align.LEFT, width=room)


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
