"""The call stack, newest call on top, with each frame's variables."""

from itertools import islice
from typing import Any

from PySide6.QtCore import QPointF, QRectF

from recursion_core.tracing import Event, Recording, Snapshot
from recursion_core.words import counted
from recursion_desktop.drawing.canvas import Align, Canvas, inset
from recursion_desktop.drawing.stage import GoTo
from recursion_desktop.drawing.text import fitting_size, text_width
from recursion_desktop.panels.panel import paint_heading

_SIZE, _SMALLER = 15, 14
_LINE = 19
_GAP = 4


def paint_stack(canvas: Canvas, rect: QRectF, recording: Recording[Any], now: Snapshot) -> None:
    theme = canvas.theme
    body = inset(
        paint_heading(canvas, rect, "Call stack", f"{now.depth:,} deep" if now.depth else ""), 10, 0
    )
    if not now.has_call:
        text = (
            "Every call has returned." if now.event is Event.END else "No call has been made yet."
        )
        canvas.text(
            text,
            body.topLeft() + QPointF(6, 16),
            _SIZE,
            theme.finished,
            align=Align.LEFT,
            width=body.width(),
        )
        return

    top, room, shown = body.top(), body.width() - 20, 0
    for frame in islice(now.frames(), 40):
        lines = _packed(recording.frame_details(frame, now), room)
        spare = body.bottom() - top - (0 if shown == now.depth - 1 else _LINE)
        lines = lines[: max(0, min(3, int((spare - 8) / _LINE) - 1))]
        if shown and spare < _LINE + 8:
            break
        card = QRectF(body.left(), top, body.width(), _LINE * (1 + len(lines)) + 8)
        if shown:
            canvas.box(card, theme.window, theme.border, 1)
        else:
            colour = theme.done if now.event is Event.RETURN else theme.active
            canvas.box(card, theme.tint(colour, 0.1), colour, 1.5)
        signature = recording.signature(frame.call)
        size = max(13, fitting_size(signature, room, _SIZE, mono=True))
        at = card.topLeft() + QPointF(10, 4 + _LINE / 2)
        canvas.text(signature, at, size, bold=not shown, mono=True, align=Align.LEFT, width=room)
        for line in lines:
            at += QPointF(0, _LINE)
            canvas.text(line, at, _SMALLER, theme.finished, mono=True, align=Align.LEFT, width=room)
        canvas.spot(
            card,
            GoTo(frame.call.first),
            "\n".join([signature, *recording.frame_details(frame, now)]),
        )
        top, shown = card.bottom() + _GAP, shown + 1
    if now.depth > shown and top + _LINE / 2 < rect.bottom():
        text = f"and {counted(now.depth - shown, 'more call')} waiting"
        canvas.text(text, QPointF(body.center().x(), top + _LINE / 2 - 1), _SMALLER, theme.finished)


def _packed(details: list[str], width: float) -> list[str]:
    """As many details to a line as fit."""
    lines: list[str] = []
    for detail in details:
        if lines and text_width(f"{lines[-1]}   {detail}", _SMALLER, mono=True) <= width:
            lines[-1] += f"   {detail}"
        else:
            lines.append(detail)
    return lines


def describe_stack(recording: Recording[Any], now: Snapshot) -> str:
    calls = [recording.signature(frame.call) for frame in islice(now.frames(), 3)]
    return f"{now.depth:,} deep: {', called by '.join(calls)}" if calls else "Empty"
