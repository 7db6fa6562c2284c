"""A laid-out graph on the canvas. A node's spot has the key `("node", name)`."""

import math
from collections.abc import Container

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath

from recursion_core.graphs.demos.picture import EdgeMark, NodeMark, Picture
from recursion_core.graphs.layout import FONT_SIZE, Layout, Point, Route, drawn_label
from recursion_core.graphs.layout.geometry import BAND_LABEL_WIDTH, NODE_HEIGHT, along, is_straight
from recursion_core.graphs.model.graph import Edge, Graph
from recursion_core.progress import Progress, paced
from recursion_core.tracing import Tone
from recursion_desktop.drawing.canvas import Align, Canvas, centred, inset
from recursion_desktop.drawing.marks import paint_cross
from recursion_desktop.drawing.text import LEGIBLE, SMALLEST, fitting_size, text_width
from recursion_desktop.drawing.theme import Theme, blend

LARGEST_SCALE = 1.5
LEAST_READABLE_SCALE = 0.6
LEAST_SCALE_FOR_LABELS = 0.33

_FEW, _LEAST_SCALE_OF_FEW = 12, 0.35
_MARGIN_ACROSS, _MARGIN_DOWN = 26, 16  # Room for rings, badges and the pointer.
_BADGE_REACH = 15
_CLICK_REACH = 9  # How far from an edge a click may land.
_LEAST_BOLD = 14
_MOST_ENLARGED = 1.25
_MOST_EDGES_UNCACHED = 25
_MOST_EDGES_SMOOTHED = 2000
_LEAST_SCALE_FOR_DETAIL = 0.18


class Fit(Struct, frozen=True):
    """How a layout's coordinates map onto the canvas."""

    scale: float
    origin: QPointF

    def to_canvas(self, point: Point) -> QPointF:
        return self.origin + QPointF(*point) * self.scale

    def to_layout(self, point: QPointF) -> Point:
        found = (point - self.origin) / self.scale
        return found.x(), found.y()


class GraphDrawing:
    """Made once, in the worker. `paint` draws it with any picture's marks."""

    def __init__(self, graph: Graph, layout: Layout, progress: Progress) -> None:
        self.graph, self.layout = graph, layout
        self._labels = {n: drawn_label(graph.label(n)) for n in paced(graph.needs, progress)}
        self._tips = {n: "\n".join(dict.fromkeys((graph.label(n), n))) for n in graph.needs}
        self._paths = {e: _path(route) for e, route in paced(layout.routes.items(), progress)}
        self._corners = _free_corners(layout, progress)
        self._layer: tuple[object, QImage] | None = None

    @property
    def whole_size(self) -> QSizeF:
        """The area in which the labels have their natural size."""
        bounds = self.layout.bounds
        return QSizeF(bounds.width + 2 * _MARGIN_ACROSS, bounds.height + 2 * _MARGIN_DOWN)

    def fit(self, area: QRectF, largest: float = LARGEST_SCALE) -> Fit:
        whole, bounds = self.whole_size, self.layout.bounds
        scale = min(area.width() / whole.width(), area.height() / whole.height(), largest)
        scale = max(scale, 1e-6)
        return Fit(scale, area.center() - QPointF(bounds.x, bounds.y) * scale)

    def rect(self, fit: Fit, node: str) -> QRectF:
        x, y, width, height = self.layout.boxes[node]
        return centred(fit.to_canvas((x, y)), width * fit.scale, height * fit.scale)

    def edge_at(self, fit: Fit, at: QPointF) -> Edge | None:
        point, near = fit.to_layout(at), _CLICK_REACH / fit.scale
        around = centred(QPointF(*point), 2 * near, 2 * near)
        distances = [
            (min(math.dist(point, other) for other in along(self.layout.routes[edge], 4)), edge)
            for edge, path in self._paths.items()
            if inset(path.controlPointRect(), -12).intersects(around) and path.intersects(around)
        ]
        distance, edge = min(distances, default=(math.inf, None))
        return edge if distance <= near else None

    def paint(
        self,
        canvas: Canvas,
        fit: Fit,
        picture: Picture,
        before: Picture | None = None,
        t: float = 1,
        draggable: bool = False,
    ) -> None:
        """With `before`, colours glide from that picture's as `t` goes from 0 to 1."""
        marks = picture.nodes
        ringed = {node for node in self._labels if node in marks and marks[node].on_cycle}
        if picture.banded:
            self._paint_bands(canvas, fit)
        self._paint_unmarked_edges(canvas, fit, picture, ringed)
        for edge in picture.edges if len(picture.edges) < len(self._paths) else self._paths:
            if edge in self._paths and (mark := picture.edges.get(edge)):
                self.paint_edge(canvas, fit, edge, mark, ringed)
        if picture.followed in self._paths and t < 1:
            assert picture.followed
            path = self._paths[picture.followed]
            at = path.pointAtPercent(1 - t if picture.backwards else t)
            spot = fit.to_canvas((at.x(), at.y()))
            canvas.disc(spot, max(4, 7 * fit.scale), canvas.theme.looking, canvas.theme.text)
        self._paint_nodes(canvas, fit, picture, before or picture, t, draggable)
        if picture.current is not None and picture.current in self._labels:
            self._paint_pointer(canvas, fit, picture.current)

    def _paint_bands(self, canvas: Canvas, fit: Fit) -> None:
        theme, scale = canvas.theme, fit.scale
        for title, detail, (x, y, width, height) in self.layout.bands:
            rect = centred(fit.to_canvas((x, y)), width * scale, height * scale)
            if not rect.intersects(canvas.visible):
                continue
            canvas.box(rect, theme.tint(theme.finished, 0.14), radius=8 * scale)
            at, room = (
                QPointF(rect.left() + 14 * scale, rect.center().y()),
                BAND_LABEL_WIDTH * scale,
            )
            for text, size, down, bold in ((title, 24, -12, True), (detail, 18, 16, False)):
                if (size := fitting_size(text, room, size * scale, bold)) >= SMALLEST:
                    where = at + QPointF(0, down * scale)
                    canvas.text(text, where, size, bold=bold, align=Align.LEFT)

    # Edges

    def paint_edge(
        self, canvas: Canvas, fit: Fit, edge: Edge, mark: EdgeMark, ringed: Container[str] = ()
    ) -> None:
        colour, width = canvas.theme.colour(mark.tone), max(1.0, 3.6 * fit.scale)
        if mark.tone is Tone.LOOKING:  # Amber alone is too pale for a line.
            self._stroke(canvas, fit, [edge], ringed, colour, 2.2 * width)
            colour, width = canvas.theme.text, width * 0.6
        self._stroke(
            canvas, fit, [edge], ringed, colour, width * (0.6 if mark.cut else 1), mark.cut
        )
        if mark.cut:
            middle = self._paths[edge].pointAtPercent(0.5)
            at, arm = fit.to_canvas((middle.x(), middle.y())), max(4, 7 * fit.scale)
            for ink, thickness in ((canvas.theme.card, 2.2 * width), (colour, width)):
                for way in (QPointF(arm, arm), QPointF(arm, -arm)):
                    canvas.line(at - way, at + way, ink, thickness)

    def _paint_unmarked_edges(
        self, canvas: Canvas, fit: Fit, picture: Picture, ringed: Container[str]
    ) -> None:
        theme, painter = canvas.theme, canvas.painter
        faint = picture.others is Tone.FINISHED or len(self._paths) > _MOST_EDGES_SMOOTHED
        colour, width = theme.border if faint else theme.line, max(0.7, 1.8 * fit.scale)
        if len(self._paths) <= _MOST_EDGES_UNCACHED or canvas.is_page:
            unmarked = [edge for edge in self._paths if edge not in picture.edges]
            self._stroke(canvas, fit, unmarked, ringed, colour, width)
            return
        # Many curves are slow to stroke, and they are the same at every step.
        density, visible = painter.deviceTransform().m11(), canvas.visible
        key = fit, QRectF(visible), density, colour.rgb()
        layer = self._layer
        if layer is None or layer[0] != key:
            image = QImage(
                (visible.size() * density).toSize(), QImage.Format.Format_ARGB32_Premultiplied
            )
            if image.isNull():
                return
            image.fill(Qt.GlobalColor.transparent)
            with QPainter(image) as inner:
                inner.scale(density, density)
                inner.translate(-visible.topLeft())
                onto = Canvas(inner, theme, visible)
                if len(self._paths) > _MOST_EDGES_SMOOTHED:
                    inner.setRenderHint(QPainter.RenderHint.Antialiasing, False)
                    width = 0
                self._stroke(onto, fit, list(self._paths), (), colour, width)
            image.setDevicePixelRatio(density)
            self._layer = layer = key, image
        painter.drawImage(visible.topLeft(), layer[1])

    def _stroke(
        self,
        canvas: Canvas,
        fit: Fit,
        edges: list[Edge],
        ringed: Container[str],
        colour: QColor,
        width: float,
        dashed: bool = False,
    ) -> None:
        painter = canvas.painter
        painter.save()
        painter.translate(fit.origin)
        painter.scale(fit.scale, fit.scale)
        canvas.ink(None, colour, width / fit.scale, dashed)
        for edge in edges:
            painter.drawPath(self._paths[edge])
        painter.restore()
        if fit.scale >= _LEAST_SCALE_FOR_DETAIL:
            size = max(5, 9 * fit.scale + min(width, 4 * fit.scale) * 1.3)
            for edge in edges:
                *_, end, tip = self.layout.routes[edge]
                if canvas.visible.contains(at := fit.to_canvas(tip)):
                    # An arrow stops at the ring around a node that is on a cycle.
                    back = (fit.to_canvas(end) - at) * (0.45 if edge[1] in ringed else 0)
                    canvas.arrowhead(at + back, fit.to_canvas(end), colour, size)

    # Nodes

    def _paint_nodes(
        self, canvas: Canvas, fit: Fit, picture: Picture, before: Picture, t: float, draggable: bool
    ) -> None:
        unmarked, size = NodeMark(picture.others), FONT_SIZE * fit.scale
        badges = []
        for node, label in self._labels.items():
            rect, mark = self.rect(fit, node), picture.nodes.get(node, unmarked)
            if fit.scale < _LEAST_SCALE_FOR_DETAIL:
                canvas.painter.fillRect(inset(rect, -0.4), _speck(canvas.theme, mark))
            elif rect.intersects(canvas.visible):
                paint_node(canvas, rect, label, mark, before.nodes.get(node, unmarked), t)
                badges += [(mark, node, rect)] if mark.badge and size >= SMALLEST else []
            canvas.spot(rect, ("node", node), self._tips[node], draggable)
        for mark, node, rect in badges:
            text, tone = mark.badge, mark.tone
            colour = canvas.theme.colour(Tone.PLAIN if tone is Tone.LOOKING else tone)
            # A number sits on the corner. A word is too wide, and hangs beneath the label.
            at = rect.bottomRight() + QPointF(-size, max(size / 5, 5))
            if text.isdigit():
                at = fit.to_canvas(self._corners[node])
            canvas.tag(text, at, min(size, max(LEGIBLE, size * 0.75)), colour)

    def _paint_pointer(self, canvas: Canvas, fit: Fit, node: str) -> None:
        rect, size = self.rect(fit, node), max(8, 14 * fit.scale)
        tip = QPointF(rect.left() - 6 * fit.scale, rect.center().y())
        corners = [tip, tip - QPointF(size, size * 0.65), tip - QPointF(size, -size * 0.65)]
        canvas.shape(corners, canvas.theme.looking, canvas.theme.text)
        canvas.focus = rect.center()
        # In a small graph, shrunk only by large text, the name would hide its neighbours.
        least = _LEAST_SCALE_OF_FEW if len(self._labels) <= _FEW else LEAST_READABLE_SCALE
        if fit.scale < least:
            self.call_out(canvas, fit, node, canvas.theme.text)

    def call_out(self, canvas: Canvas, fit: Fit, node: str, colour: QColor) -> None:
        """A node's name at a legible size, just above it, and inside what is visible."""
        rect, visible, label = self.rect(fit, node), canvas.visible, self._labels[node]
        if rect.intersects(visible):
            half = text_width(label, LEGIBLE, bold=True) / 2 + 10
            x = max(visible.left() + half, min(rect.center().x(), visible.right() - half))
            y = rect.top() - 15 if rect.top() > visible.top() + 60 else rect.bottom() + 15
            canvas.tag(label, QPointF(x, y), LEGIBLE, colour)


def paint_node(
    canvas: Canvas,
    rect: QRectF,
    label: str,
    mark: NodeMark,
    was: NodeMark | None = None,
    t: float = 1,
) -> None:
    """A thick outline, a fill and a second ring tell the marks apart without colour."""
    theme, scale = canvas.theme, rect.height() / NODE_HEIGHT
    fill, outline, ink = _colours(theme, mark)
    if was and was != mark and t < 1:
        old_fill, old_outline, old_ink = _colours(theme, was)
        fill, outline = blend(old_fill, fill, t), blend(old_outline, outline, t)
        ink = old_ink if t < 0.6 else ink  # Blended, it would pass through the fill's own shade.
    if mark.on_cycle:
        canvas.box(
            inset(rect, -4 * scale), None, theme.conflict, max(1, 2.4 * scale), radius=11 * scale
        )
    width = 3.4 if mark.tone is Tone.ACTIVE and not mark.filled else 1.5
    canvas.box(rect, fill, outline, max(1, width * scale), radius=7 * scale)
    if mark.tone is Tone.CONFLICT and mark.filled and not mark.on_cycle:
        paint_cross(canvas, rect.topLeft(), max(5, 9 * scale))
    if label and scale >= LEAST_SCALE_FOR_LABELS:
        room, size = rect.width() - 8 * scale, FONT_SIZE * scale + 0.01  # Sizes are rounded down.
        bold = size >= _LEAST_BOLD
        if not bold:  # A small label fills its box.
            room, size = rect.width() - 5 * scale, min(size * _MOST_ENLARGED, _LEAST_BOLD)
        size = max(SMALLEST, fitting_size(label, room, size, bold))
        canvas.text(label, rect.center(), size, ink, bold=bold, width=room)


def _speck(theme: Theme, mark: NodeMark) -> QColor:
    if mark.on_cycle:
        return theme.conflict
    return theme.line if mark.tone in (Tone.PLAIN, Tone.FINISHED) else theme.colour(mark.tone)


def _colours(theme: Theme, mark: NodeMark) -> tuple[QColor, ...]:
    """The fill, the outline and the text."""
    colour = theme.colour(mark.tone)
    if mark.tone in (Tone.PLAIN, Tone.FINISHED, Tone.LOOKING):
        return theme.cell(mark.tone)
    return (colour, colour, theme.card) if mark.filled else (theme.tint(colour), colour, theme.text)


def _free_corners(layout: Layout, progress: Progress) -> dict[str, Point]:
    """For each node, a corner where a badge hides no arrowhead, if it has one."""
    tips: dict[str, list[Point]] = {node: [] for node in layout.boxes}
    for (_, needed), route in paced(layout.routes.items(), progress):
        tips[needed].append(route[-1])
    found = {}
    for node, box in paced(layout.boxes.items(), progress):
        (left, top), (right, bottom) = box.corners()
        corners = (right, top), (right, bottom), (left, top)
        free = (c for c in corners if all(math.dist(c, tip) > _BADGE_REACH for tip in tips[node]))
        found[node] = next(free, corners[0])
    return found


def _path(route: Route) -> QPainterPath:
    path = QPainterPath(QPointF(*route[0]))
    if is_straight(route):
        path.lineTo(*route[2])
        return path
    for start in range(1, len(route) - 1, 3):
        path.cubicTo(*route[start], *route[start + 1], *route[start + 2])
    return path
