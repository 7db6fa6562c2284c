"""One sentence about the step, and beside it the counters or a question's buttons."""

import re

from PySide6.QtCore import QPointF, QRectF

from recursion_core.tracing import Caption, Choice, Tone
from recursion_core.words import unbroken
from recursion_desktop.drawing.canvas import Align, Canvas, inset
from recursion_desktop.drawing.text import fitting_size, text_width

CAPTION_HEIGHT = 62
STACKED_CAPTION_HEIGHT = 92  # With the counters on a line of their own.
_UNBREAKABLE = re.compile(r"\(\d+, \d+\)|\b\w = \d|n log₂ n")


def paint_caption(
    canvas: Canvas,
    rect: QRectF,
    caption: Caption,
    counters: str = "",
    buttons: tuple[Choice, ...] = (),
) -> None:
    theme = canvas.theme
    with canvas.clipped(QRectF(rect.left(), rect.top(), 7, rect.height())):
        canvas.box(
            rect, theme.line if caption.tone is Tone.PLAIN else theme.colour(caption.tone), radius=8
        )
    room = rect.adjusted(21, 4, -16, -4)
    if buttons:
        room.setRight(_paint_buttons(canvas, room, buttons) - 12)
    elif counters and rect.height() >= STACKED_CAPTION_HEIGHT:
        at = QPointF(room.left(), room.bottom() - 13)
        size = max(12, fitting_size(counters, room.width(), 16, bold=True))
        canvas.text(
            counters, at, size, theme.finished, bold=True, align=Align.LEFT, width=room.width()
        )
        room.setBottom(room.bottom() - 26)
    elif counters:
        # Rounded up, so that the sentence does not wrap afresh each time a number grows.
        width = min(room.width() * 0.3, text_width(counters, 16) // 40 * 40 + 40)
        box = QRectF(room.right() - width, room.top(), width, room.height())
        lines = _broken_between(counters, width)
        size = min(fitting_size(line, width, 16) for line in lines.split("\n"))
        canvas.paragraph(lines, box, max(11, size), theme.finished, align=Align.RIGHT)
        room.setRight(box.left() - 16)
    canvas.paragraph(_bound(caption.text), room, 22)


def _bound(text: str) -> str:
    """A line does not end in the middle of (2, 3) or N = 7."""
    return _UNBREAKABLE.sub(lambda found: unbroken(found[0]), text)


def _broken_between(counters: str, width: float) -> str:
    """Counters that need more lines part between two counters, not inside one."""
    parts = counters.split("  ·  ")
    if text_width(counters, 16) <= width:
        return " · ".join(parts)
    half = len(parts) // 2
    lines = [" · ".join(line) for line in (parts[:half], parts[half:]) if line]
    return "\n".join(lines if all(text_width(line, 13) <= width for line in lines) else parts)


def _paint_buttons(canvas: Canvas, room: QRectF, buttons: tuple[Choice, ...]) -> float:
    """Returns where they begin."""
    widths = [max(52.0, text_width(choice.label, 19, bold=True) + 26) for choice in buttons]
    if sum(widths) > room.width() * 0.6:  # A long label can take two lines, and a short one cannot.
        widths = [min(width, 130) for width in widths]
    squeeze = min(1.0, room.width() * 0.6 / sum(widths))
    start = x = room.right() - sum(widths) * squeeze
    for choice, width in zip(buttons, widths, strict=True):
        button = QRectF(x + 6, room.center().y() - 19, width * squeeze - 6, 38)
        canvas.cell(button, "", Tone.LOOKING)
        label, ink = inset(button, 3, 1), canvas.theme.on_looking
        size = min(fitting_size(word, label.width(), 19, True) for word in choice.label.split(" "))
        canvas.paragraph(choice.label, label, size, ink, bold=True, align=Align.CENTRE)
        canvas.spot(button, choice, choice.label)
        x += width * squeeze
    return start
