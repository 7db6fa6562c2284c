"""The call stack, newest call on top, with each frame's variables."""

from itertools import islice
from typing import Any

from PySide6.QtCore import QPointF, QRectF

from recursion_core.tracing import Call, Event, Recording, Snapshot
from recursion_core.words import counted
from recursion_desktop.drawing.canvas import Align, Canvas, inset
from recursion_desktop.drawing.fitting import abridged, shrunk
from recursion_desktop.drawing.stage import GoTo
from recursion_desktop.drawing.text import fitting_size, text_width
from recursion_desktop.pages.panel import HEADING_HEIGHT, paint_heading

_SIZE, _SMALLER = 15, 14
_LINE = 19
_GAP = 4
_MOST_GROWTH = 1.6
_ENOUGH_FRAMES = 7
_BARE = _LINE + 8 + _GAP  # A frame with its signature alone.


def paint_stack(canvas: Canvas, rect: QRectF, recording: Recording[Any], now: Snapshot) -> None:
    with shrunk(canvas, rect, _growth(rect, recording)) as room:
        _paint_frames(canvas, room, recording, now)


def stack_height(recording: Recording[Any]) -> float:
    """What the panel needs for the deepest stack's signatures, or for enough of them."""
    return HEADING_HEIGHT + 6 + min(recording.deepest, _ENOUGH_FRAMES) * _BARE + _LINE


def _growth(rect: QRectF, recording: Recording[Any]) -> float:
    """As large as the deepest stack and the longest line allow, and the same at every step."""
    trace = recording.trace
    if not recording.deepest:
        return 1
    waits = (text_width(f"waits for {site.text}", _SMALLER, mono=True) for site in trace.sites)
    width = max(text_width(recording.signature(Call(trace, 0)), _SIZE, mono=True), *waits) + 44
    height = HEADING_HEIGHT + 6 + recording.deepest * (_BARE + _LINE) + _LINE
    return max(1, min(_MOST_GROWTH, rect.width() / width, rect.height() / height))


def _paint_frames(canvas: Canvas, rect: QRectF, recording: Recording[Any], now: Snapshot) -> None:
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

    top, room = body.top(), body.width() - 20
    frames = list(islice(now.frames(), max(1, int(body.height() / _BARE))))
    details = [_packed(recording.frame_details(frame, now), room) for frame in frames]
    allowed = _share_out([len(lines) for lines in details], now.depth, body.height() + _GAP)
    for shown, count in enumerate(allowed):
        frame, lines = frames[shown], details[shown][:count]
        card = QRectF(body.left(), top, body.width(), _LINE * (1 + len(lines)) + 8)
        if shown:
            canvas.box(card, theme.window, theme.border, 1)
        else:
            colour = theme.done if now.event is Event.RETURN else theme.active
            if now.kind in ("raise", "receive", "unwind"):
                colour = theme.conflict
            canvas.box(card, theme.tint(colour, 0.1), colour, 1.5)
        signature = recording.signature(frame.call)
        size = max(13, fitting_size(signature, room, _SIZE, mono=True))
        at = card.topLeft() + QPointF(10, 4 + _LINE / 2)
        text = abridged(signature, room, size)
        canvas.text(text, at, size, bold=not shown, mono=True, align=Align.LEFT, width=room)
        for line in lines:
            at += QPointF(0, _LINE)
            text = abridged(line, room, _SMALLER)
            canvas.text(text, at, _SMALLER, theme.finished, mono=True, align=Align.LEFT, width=room)
        canvas.spot(
            card,
            GoTo(frame.call.first),
            "\n".join([signature, *recording.frame_details(frame, now)]),
        )
        top = card.bottom() + _GAP
    if now.depth > len(allowed) and top + _LINE < rect.bottom():
        text = f"and {counted(now.depth - len(allowed), 'more call')} waiting"
        if text_width(text, _SMALLER) > rect.width() - 8:
            text = f"and {now.depth - len(allowed):,} more"
        canvas.text(text, QPointF(body.center().x(), top + _LINE / 2 - 1), _SMALLER, theme.finished)


def _share_out(wanted: list[int], depth: int, height: float) -> list[int]:
    """How many lines of detail each shown frame gets. The whole stack comes before its details."""
    allowed = [min(wanted[0], 1), *[0] * (len(wanted) - 1)]
    if depth > len(wanted) or depth * _BARE + allowed[0] * _LINE > height:
        height -= _LINE  # For saying how many are left out.
        allowed = [min(lines, 1) for lines in wanted[: max(1, int(height / (_BARE + _LINE)))]]
    spare = int((height - len(allowed) * _BARE) / _LINE) - sum(allowed)
    # The top frame's variables first, then a line for each of the others, round after round.
    for place in [0, 0, *[*range(1, len(allowed))] * 3]:
        if spare > 0 and allowed[place] < wanted[place]:
            allowed[place], spare = allowed[place] + 1, spare - 1
    return [0] if height < _BARE + allowed[0] * _LINE else allowed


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
