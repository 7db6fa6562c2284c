"""What is painted over any stage: the choices of a question, and a stack overflow."""

from itertools import islice
from typing import Any

from PySide6.QtCore import QPointF, QRectF

from recursion_core.tracing import Ending, Event, Snapshot
from recursion_desktop.drawing.canvas import Align, Canvas, centred, inset
from recursion_desktop.drawing.fitting import abridged, scale_to_fit, shrunk
from recursion_desktop.drawing.stage import Stage
from recursion_desktop.drawing.text import LEGIBLE, fitting_size

LEAST_AREA = 100, 60  # No stage is asked to paint in less.
_LEAST_FOR_OVERFLOW = 380, 300
_MOST_FRAMES = 10  # Few enough to be read from the back row.


def paint_stage(
    canvas: Canvas, area: QRectF, stage: Stage[Any], now: Snapshot, t: float = 1
) -> None:
    if area.width() < LEAST_AREA[0] or area.height() < LEAST_AREA[1]:
        return
    overflows = now.event is Event.END and now.trace.ending is Ending.OVERFLOW
    if overflows and stage.follows_steps and stage.shows_overflow:
        area = area.intersected(canvas.visible)
        with shrunk(canvas, area, scale_to_fit(area, *_LEAST_FOR_OVERFLOW)) as room:
            _paint_overflow(canvas, room, stage, now, t)
        return
    earlier = len(canvas.spots)
    if now.asked and stage.stand_in:
        stage, area = stage.stand_in, area.intersected(canvas.visible)
    stage.paint(canvas, area, now, t)
    if now.asked:
        wanted = {choice.spot for choice in now.asked.choices}
        for spot in {s.key: s for s in canvas.spots[earlier:] if s.key in wanted}.values():
            # Around something small, a thick ring would hide the labels nearby.
            width = min(max(min(spot.rect.width(), spot.rect.height()) / 8, 3), 5)
            ring = inset(spot.rect, -0.4 * width)
            canvas.box(ring, None, canvas.theme.looking, width)
            canvas.box(ring, None, canvas.theme.text, 0.4 * width, dashed=True)


def _paint_overflow(
    canvas: Canvas, area: QRectF, stage: Stage[Any], now: Snapshot, t: float
) -> None:
    """The stack as a jar that is full of frames, with one more that does not fit."""
    theme = canvas.theme
    area = inset(area, 16)
    width = min(560.0, area.width() * 0.8)
    jar = QRectF(area.center().x() - width / 2, area.top() + 96, width, area.height() - 96)
    slots = max(1, min(now.depth, _MOST_FRAMES, int(jar.height() / 32)))
    pitch = min(64.0, (jar.height() - 6) / slots)
    jar.setHeight(pitch * slots + 6)
    frames = [frame.call for frame in islice(now.frames(), 10_000)]
    # The newest frames, then how many are left out, then the oldest.
    rows = [stage.recording.signature(call) for call in frames[:slots]]
    if now.depth > slots > 2:
        oldest = frames[-((slots - 1) // 2) :] if len(frames) == now.depth else []
        left_out = f"… {now.depth - slots + 1:,} more …"
        rows[-len(oldest) - 1 :] = [left_out, *map(stage.recording.signature, oldest)]

    room = width - 26
    size = max(LEGIBLE, fitting_size(max(rows, key=len), room, pitch * 0.54, mono=True))
    for row, text in enumerate(rows):
        rect = QRectF(jar.left() + 7, jar.top() + row * pitch + 3, width - 14, pitch - 4)
        if not text.startswith("…"):
            canvas.box(rect, theme.tint(theme.conflict, 0.2 * (1 - row / slots)), theme.line, 1)
        canvas.text(abridged(text, room, size), rect.center(), size, mono=True, width=room)
    canvas.shape(
        [jar.topLeft(), jar.bottomLeft(), jar.bottomRight(), jar.topRight()], None, theme.text, 3
    )
    left, right = QPointF(area.left(), jar.top()), QPointF(area.right(), jar.top())
    canvas.line(left, right, theme.conflict, 2, dashed=True)
    limit = f"limit: {now.depth:,}"
    canvas.text(
        limit, left - QPointF(0, 16), min(size, 22), theme.conflict, bold=True, align=Align.LEFT
    )

    canvas.painter.save()
    canvas.painter.translate(jar.center().x() + 24 * t, jar.top() - 30 - 16 * t)
    canvas.painter.rotate(7 * t)
    spilt = centred(QPointF(), min(width * 0.72, 320), 42)
    canvas.box(spilt, theme.conflict)
    canvas.text("Stack overflow", QPointF(), 26, theme.card, bold=True, width=spilt.width())
    canvas.painter.restore()
