"""What `import turtle` draws, with the current call's strokes marked."""

import math
from bisect import bisect_left, bisect_right
from itertools import groupby
from operator import attrgetter

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QTransform

from recursion_core.programs.demo import ProgramDemo
from recursion_core.programs.stored import Stroke
from recursion_core.progress import Progress, paced
from recursion_core.tracing import Recording, Snapshot
from recursion_core.words import counted
from recursion_desktop.drawing.canvas import Align, Canvas, between, inset
from recursion_desktop.drawing.stage import Stage
from recursion_desktop.drawing.theme import Theme

_LEGEND_HEIGHT = 30
_MOST_THICK_LINES = 3_000  # Qt paints a line of one pixel far faster than a thicker one.
_step_of = attrgetter("step")


class TurtleStage(Stage[ProgramDemo]):
    name = "turtle"
    max_zoom = 8.0

    @classmethod
    def suits(cls, recording: Recording[ProgramDemo]) -> bool:
        return any(each.kind != "paper" for each in recording.demo.trace.strokes)

    def prepare(self, progress: Progress) -> None:
        acts = self.demo.trace.strokes
        self._strokes = strokes = [each for each in acts if each.kind != "paper"]
        # The last background is there from the start, since the colours were chosen for it.
        papers = (QColor(each.colour.replace(" ", "")) for each in acts if each.kind == "paper")
        self._paper = next((each for each in reversed([*papers]) if each.isValid()), None)
        self._clears = [
            n for n, each in enumerate(paced(strokes, progress)) if each.kind == "clear"
        ]
        self._lines: list[QLineF] = []
        self._line_places: list[int] = []  # Of each line, among the strokes.
        xs, ys = list[float](), list[float]()
        for place, stroke in enumerate(paced(strokes, progress)):
            if stroke.kind == "line":
                self._lines.append(QLineF(*stroke.points[0], *stroke.points[-1]))
                self._line_places.append(place)
            xs += stroke.coordinates[::2]
            ys += stroke.coordinates[1::2]
        self._bounds = inset(QRectF(QPointF(min(xs), min(ys)), QPointF(max(xs), max(ys))), -0.5)
        # Strokes that can be painted in one go: where each run starts and stops.
        drawn = ((n, each) for n, each in enumerate(strokes) if each.kind not in ("move", "clear"))
        self._runs = []
        for _, run in groupby(paced(drawn, progress), lambda each: _style(*each)):
            places = [place for place, _ in run]
            self._runs.append((places[0], places[-1] + 1))

    def describe(self, now: Snapshot) -> str:
        lines = bisect_left(self._line_places, bisect_right(self._strokes, now.index, key=_step_of))
        return f"A turtle that has drawn {counted(lines, 'line')}."

    def paint(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        theme, strokes, bounds = canvas.theme, self._strokes, self._bounds
        room = inset(area.adjusted(0, 0, 0, -_LEGEND_HEIGHT), min(28, area.height() / 8))
        scale = min(room.width() / (bounds.width() or 1), room.height() / (bounds.height() or 1))
        view = QTransform().translate(room.center().x(), room.center().y()).scale(scale, -scale)
        view.translate(-bounds.center().x(), -bounds.center().y())

        if self._paper:
            canvas.box(inset(area.adjusted(0, 0, 0, -_LEGEND_HEIGHT), 6), self._paper)
        drawn = bisect_right(strokes, now.index, key=_step_of)
        earlier = bisect_left(strokes, now.index, key=_step_of)
        reached = earlier + (drawn - earlier) * t  # Its fraction is of the stroke under way.
        whole = int(reached)
        start = max([0, *self._clears[: bisect_left(self._clears, whole)][-1:]])
        own = bisect_left(strokes, now.call.first, key=_step_of) if now.has_call else drawn
        if own < whole:
            self._paint_lines(canvas, view, max(own, start), whole, theme.looking, 5, halo=True)
        for first, stop in self._runs:
            if max(first, start) < min(stop, whole):
                self._paint_run(canvas, view, max(first, start), min(stop, whole))

        at, heading = view.map(QPointF()), 0.0
        if whole:
            last = strokes[whole - 1]
            at, heading = view.map(QPointF(*last.points[-1])), last.heading
        if whole < drawn:
            stroke, part = strokes[whole], reached - whole
            begin = view.map(QPointF(*stroke.points[0]))
            at = between(begin, view.map(QPointF(*stroke.points[-1])), part)
            heading += ((stroke.heading - heading + 180) % 360 - 180) * part
            if stroke.kind == "line":
                canvas.line(begin, at, self._colour(stroke, theme), self._width(stroke))
        _paint_turtle(canvas, at, heading)
        canvas.focus = at
        if own < drawn:
            corner = (area & canvas.visible).bottomLeft() + QPointF(20, -_LEGEND_HEIGHT * 0.7)
            for colour, width in ((theme.looking, 12), (theme.text, 2.5)):
                canvas.line(corner, corner + QPointF(30, 0), colour, width)
            text = f"drawn so far by {self.recording.signature(now.call)}"
            canvas.text(text, corner + QPointF(46, 0), 20, align=Align.LEFT, width=room.width())

    def _colour(self, stroke: Stroke, theme: Theme) -> QColor:
        """With no background of its own, black is the theme's ink and white is its paper."""
        colour = QColor(stroke.colour.replace(" ", ""))
        if not colour.isValid():
            return theme.text
        themed = {} if self._paper else {"#000000": theme.text, "#ffffff": theme.card}
        return themed.get(colour.name(), colour)

    def _width(self, stroke: Stroke) -> float:
        return 1 if len(self._lines) > _MOST_THICK_LINES else min(40, 1 + 1.5 * stroke.width)

    def _paint_lines(
        self,
        canvas: Canvas,
        view: QTransform,
        first: int,
        stop: int,
        colour: QColor,
        width: float,
        halo: bool = False,
    ) -> None:
        low, high = (bisect_left(self._line_places, place) for place in (first, stop))
        if len(self._lines) > _MOST_THICK_LINES:
            canvas.lines([view.map(line) for line in self._lines[low:high]], colour, 1 + 2 * halo)
            return
        for line, place in zip(self._lines[low:high], self._line_places[low:high], strict=True):
            across = width + self._width(self._strokes[place]) + 4 if halo else width
            canvas.line(view.map(line.p1()), view.map(line.p2()), colour, across)

    def _paint_run(self, canvas: Canvas, view: QTransform, first: int, stop: int) -> None:
        stroke = self._strokes[first]
        colour = self._colour(stroke, canvas.theme)
        points = [view.map(QPointF(*point)) for point in stroke.points]
        if stroke.kind == "fill":
            canvas.shape(points, colour)
        elif stroke.kind == "dot":
            canvas.disc(points[0], stroke.width * view.m11() / 2, colour)
        elif stroke.kind == "text":
            canvas.text(stroke.text, points[0] - QPointF(0, 10), 18, colour, align=Align.LEFT)
        else:
            self._paint_lines(canvas, view, first, stop, colour, self._width(stroke))


def _style(place: int, stroke: Stroke) -> object:
    return (stroke.colour, stroke.width) if stroke.kind == "line" else place


def _paint_turtle(canvas: Canvas, at: QPointF, heading: float) -> None:
    ahead = QPointF(math.cos(math.radians(heading)), -math.sin(math.radians(heading)))
    aside = QPointF(-ahead.y(), ahead.x())
    corners = [at + ahead * 20, at - ahead * 8 + aside * 11, at, at - ahead * 8 - aside * 11]
    canvas.shape(corners, canvas.theme.active, canvas.theme.card, 1.5)
