"""What a program has printed so far, each line with the call that printed it."""

from PySide6.QtCore import QPointF, QRectF

from recursion_core.tracing import Snapshot
from recursion_core.words import counted
from recursion_desktop.drawing.canvas import Align, Canvas
from recursion_desktop.drawing.fitting import abridged
from recursion_desktop.drawing.stage import GoTo
from recursion_desktop.drawing.text import LEGIBLE, fitting_size
from recursion_desktop.pages.panel import paint_heading
from recursion_desktop.stages.notes import Notes

_LARGEST, _LEADING = 26, 5
_CALL_SIZE, _LEAST_FOR_CALL = 14, 70


def paint_output(canvas: Canvas, rect: QRectF, notes: Notes, now: Snapshot) -> None:
    theme = canvas.theme
    body = paint_heading(canvas, rect, "Output").adjusted(0, -4, 0, 2)
    size = _text_size(body, notes, now)
    pitch = size + _LEADING
    lines, total = notes.output(now, max(1, int(body.height() / pitch)))
    if total > len(lines):
        paint_heading(canvas, rect, "Output", counted(total, "line"))
    for place, line in enumerate(lines):
        band = QRectF(body.left() + 4, body.top() + place * pitch, body.width() - 8, pitch)
        if is_new := line.step == now.index:
            canvas.box(band, theme.tint(theme.looking, 0.28), radius=3)
        start, room = QPointF(band.left() + 12, band.center().y()), band.width() - 24
        room -= 16 + canvas.text(
            line.text, start, size, bold=is_new, mono=True, align=Align.LEFT, width=room
        )
        if room > _LEAST_FOR_CALL:
            call, end = abridged(line.call, room, _CALL_SIZE), start + QPointF(band.width() - 24, 0)
            canvas.text(
                call, end, _CALL_SIZE, theme.finished, mono=True, align=Align.RIGHT, width=room
            )
        canvas.spot(band, GoTo(line.step), f"{line.text}\nprinted by {line.call or 'the program'}")


def _text_size(body: QRectF, notes: Notes, now: Snapshot) -> int:
    """As large as lets the whole run's output fit, so that it keeps one size from step to step."""
    lines, total = notes.output(now.trace[len(now.trace) - 1], int(body.height() / LEGIBLE))
    longest = max((line.text for line in lines), key=len, default="")
    most = min(_LARGEST, body.height() / max(total, 1) - _LEADING)
    return max(LEGIBLE, fitting_size(longest, body.width() - 34, most, bold=True, mono=True))


def describe_output(notes: Notes, now: Snapshot) -> str:
    return "\n".join(line.text for line in notes.output(now, 5)[0]) or "Empty"
