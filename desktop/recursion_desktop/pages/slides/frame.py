"""What surrounds a text, a question or a picture: its heading, its number and its takeaway."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, QSizeF

from recursion_desktop.drawing.canvas import Align, Canvas, inset
from recursion_desktop.drawing.fitting import shrunk
from recursion_desktop.pages.slides.prose import Prose

# A slide is designed in these units, and scaled, so that it is the same on every screen.
WIDE, NARROW = QSizeF(1280, 720), QSizeF(1024, 720)
_WIDEST = 1340
_MARGIN, _HEADING, _TAKEAWAY, _FOOT = 64, 68, 76, 44


class Frame(Struct, frozen=True):
    heading: Prose
    position: str
    takeaway: Prose  # Its room is kept from the start, so that nothing moves.
    concluded: bool = False  # Whether the takeaway is shown.

    def describe(self, *body: str) -> str:
        takeaway = describe_takeaway(self.takeaway) if self.concluded else ""
        return "\n".join(filter(None, (*body, takeaway)))

    def body(self, page: QRectF) -> QRectF:
        top = 40 + (_HEADING + 30 if self.heading else 0)
        bottom = _FOOT + (_TAKEAWAY + 18 if self.takeaway else 0)
        return _within_margins(page).adjusted(0, top, 0, -bottom)

    @contextmanager
    def painted(self, canvas: Canvas, rect: QRectF) -> Iterator[QRectF]:
        """Gives the room for the body, in the slide's own units."""
        theme = canvas.theme
        canvas.painter.fillRect(rect, theme.card)
        scale = min(rect.width() / NARROW.width(), rect.height() / NARROW.height())
        scale = max(scale, 0.01)
        with shrunk(canvas, rect, scale) as page:
            room = _within_margins(page)
            if self.heading:
                band = QRectF(room.left(), room.top() + 30, room.width(), _HEADING)
                self.heading.paint(canvas, band, 46)
                canvas.box(QRectF(band.left(), band.bottom() + 6, 72, 6), theme.active, radius=3)
            at = QPointF(room.right(), room.bottom() - _FOOT / 2)
            canvas.text(self.position, at, 17, theme.finished, align=Align.RIGHT)
            if self.concluded:
                top = room.bottom() - _FOOT - _TAKEAWAY
                paint_takeaway(
                    canvas, QRectF(room.left(), top, room.width(), _TAKEAWAY), self.takeaway
                )
            yield self.body(page)


def _within_margins(page: QRectF) -> QRectF:
    return inset(page, _MARGIN + max(0, page.width() - _WIDEST) / 2, 0)


def takeaway_room(rect: QRectF) -> QRectF:
    return rect.adjusted(60, 4, -18, -4)


def paint_takeaway(canvas: Canvas, rect: QRectF, takeaway: Prose) -> None:
    theme = canvas.theme
    canvas.box(rect, theme.active, radius=8)
    tip = QPointF(rect.left() + 42, rect.center().y())
    canvas.arrowhead(tip, tip - QPointF(1, 0), theme.card, 20)
    takeaway.paint(canvas, takeaway_room(rect), 30, theme.card)


def describe_takeaway(takeaway: Prose) -> str:
    return f"Takeaway: {takeaway.plain()}"
