"""Line charts. Each line is named at its end and has a marker of its own, so needs no legend."""

import math
from collections.abc import Sequence
from itertools import cycle, pairwise

from msgspec import Struct
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor

from recursion_core.tracing import Tone
from recursion_core.words import raised, true_minus
from recursion_desktop.drawing.canvas import Align, Canvas, centred, inset
from recursion_desktop.drawing.fitting import squeezed
from recursion_desktop.drawing.text import LEGIBLE, text_width


class Series(Struct, frozen=True):
    name: str  # What stands between two ^ is raised, since the fonts lack most raised letters.
    points: Sequence[tuple[float, float]]  # On a log axis, points at or below 0 are left out.
    tone: Tone = Tone.ACTIVE
    reference: bool = False  # A formula and not a measurement: dashed, with no markers.


class _Axis(Struct, frozen=True):
    ticks: list[float]
    log: bool

    @classmethod
    def covering(cls, values: Sequence[float], log: bool, most: int) -> "_Axis":
        low, high = min(values, default=1), max(values, default=1)
        if log:
            low, high = math.log10(low), math.log10(high)
        span = max(1, math.ceil(high) - math.floor(low))
        steps = (base * 10**power for power in range(20) for base in (1, 2, 5))
        step = next(step for step in steps if span / step <= most)
        first = math.floor(low / step)
        marks = [step * n for n in range(first, max(math.ceil(high / step), first + 1) + 1)]
        return cls([10.0**mark if log else mark for mark in marks], log)

    def fraction(self, value: float) -> float:
        low, high = self.ticks[0], self.ticks[-1]
        if self.log:
            return math.log(value / low) / math.log(high / low)
        return (value - low) / (high - low)

    def label(self, tick: float) -> str:
        if self.log and self.ticks[-1] > 1e6 and tick > 10:
            return "10" + raised(round(math.log10(tick)))
        return true_minus(f"{tick:,.0f}")


def paint_chart(
    canvas: Canvas,
    area: QRectF,
    series: Sequence[Series],
    *,
    x_title: str,
    y_title: str,
    log_x: bool = False,
    log_y: bool = False,
) -> None:
    """Each measured point is a spot whose key is `(series.name, x)`."""
    theme, size = canvas.theme, LEGIBLE
    lines = [
        (line, points)
        for line in series
        if (
            points := [
                (x, y) for x, y in line.points if (x > 0 or not log_x) and (y > 0 or not log_y)
            ]
        )
    ]
    every = [point for _, points in lines for point in points]
    area = inset(area, 16, 12)
    across = _Axis.covering([x for x, _ in every], log_x, max(2, int(area.width() / 70)))
    up = _Axis.covering([y for _, y in every], log_y, max(2, int(area.height() / 45)))
    left = max(text_width(up.label(tick), size) for tick in up.ticks) + 10
    right = max((text_width(line.name, size, bold=True) for line, _ in lines), default=0) + 16
    plot = area.adjusted(left, size * 2.4, -min(right, area.width() * 0.4), -size * 3.2)

    def at(x: float, y: float) -> QPointF:
        return plot.bottomLeft() + QPointF(
            across.fraction(x) * plot.width(), -up.fraction(y) * plot.height()
        )

    for tick in up.ticks:
        start = at(across.ticks[0], tick)
        canvas.line(start, at(across.ticks[-1], tick), theme.border, 1)
        canvas.text(up.label(tick), start - QPointF(8, 0), size, theme.finished, align=Align.RIGHT)
    for tick in across.ticks:
        start = at(tick, up.ticks[0])
        canvas.line(start, start + QPointF(0, 5), theme.line, 1)
        canvas.text(across.label(tick), start + QPointF(0, size + 2), size, theme.finished)
    y_title += " (log scale)" if log_y else ""
    x_title += " (log scale)" if log_x else ""
    corner = area.topLeft() + QPointF(0, size * 0.7)
    _, fitted = squeezed([y_title], area.width(), size, bold=True)
    canvas.text(y_title, corner, fitted, bold=True, align=Align.LEFT, width=area.width())
    canvas.text(x_title, QPointF(plot.center().x(), area.bottom() - size * 0.5), size, bold=True)

    ends = []
    for number, (line, points) in enumerate(lines):
        colour = theme.text if line.tone is Tone.LOOKING else theme.colour(line.tone)
        places = [at(*point) for point in points]
        _join(canvas, places, colour, line.reference)
        for (x, y), place in zip(points, [] if line.reference else places, strict=False):
            _marker(canvas, place, number, colour)
            canvas.spot(
                centred(place, 18, 18), (line.name, x), f"{line.name}: {y:,.0f} at {x:,.0f}"
            )
        ends.append((places[-1], line.name, colour))
    _name_lines(canvas, ends, plot, area.right())


def _join(canvas: Canvas, places: list[QPointF], colour: QColor, dashed: bool) -> None:
    lines = [QLineF(start, end) for start, end in pairwise(places)]
    canvas.lines(lines, colour, 1.8 if dashed else 3, dashed=dashed)


def _marker(canvas: Canvas, at: QPointF, number: int, colour: QColor) -> None:
    fill, outline = (colour, None) if number % 6 < 3 else (canvas.theme.card, colour)
    if corners := (0, 4, 3)[number % 3]:
        angles = (math.tau * corner / corners for corner in range(corners))
        canvas.shape([at + QPointF(math.sin(a), -math.cos(a)) * 8 for a in angles], fill, outline)
    else:
        canvas.disc(at, 6, fill, outline)


def _name_lines(
    canvas: Canvas, ends: list[tuple[QPointF, str, QColor]], plot: QRectF, right: float
) -> None:
    ends.sort(key=lambda end: end[0].y())
    pitch, floor = LEGIBLE * 1.3, plot.top()
    for place, (end, name, colour) in enumerate(ends):
        y = min(max(end.y(), floor), plot.bottom() - (len(ends) - 1 - place) * pitch)
        floor = y + pitch
        at = QPointF(end.x() + 12, y)
        _, size = squeezed([name], right - at.x(), LEGIBLE, bold=True)
        for piece, rise in zip(name.split("^"), cycle((0, 0.4 * size))):
            start, room = at - QPointF(0, rise), right - at.x()
            drawn = canvas.text(piece, start, size, colour, bold=True, align=Align.LEFT, width=room)
            at += QPointF(drawn, 0)
