"""A slide of Markdown, and a slide that is one picture."""

from msgspec import Struct
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage

from recursion_desktop.drawing.canvas import Canvas
from recursion_desktop.drawing.images import paint_image
from recursion_desktop.pages.slides.frame import Frame
from recursion_desktop.pages.slides.prose import Prose

_LARGEST = 40
_WORDS_SHARE, _GAP = 0.54, 40  # Beside a picture.


class PicturePage(Struct, frozen=True):
    frame: Frame
    image: QImage | None  # None if it cannot be read.
    words: str

    @property
    def description(self) -> str:
        return self.frame.describe(self.words or "A picture.")

    def paint(self, canvas: Canvas, rect: QRectF) -> None:
        if self.image is not None and not self.frame.heading and not self.frame.takeaway:
            canvas.painter.fillRect(rect, canvas.theme.card)
            paint_image(canvas, rect, self.image)  # A page of a deck has margins of its own.
            return
        with self.frame.painted(canvas, rect) as body:
            if self.image is None:
                canvas.paragraph("⚠ This picture cannot be read.", body, 26, canvas.theme.conflict)
            else:
                paint_image(canvas, body, self.image)


class TextPage(Struct, frozen=True):
    frame: Frame
    prose: Prose
    shown: int  # How many of its groups have been revealed.
    beside: tuple[QImage, str] | None = None  # An image that ends the text, and its description.

    @property
    def description(self) -> str:
        return self.frame.describe(
            self.prose.plain(self.shown), self.beside[1] if self.beside else ""
        )

    def text_size(self, page: QRectF) -> int:
        return self.prose.size_for(self._words_room(self.frame.body(page)).size(), _LARGEST)

    def paint(self, canvas: Canvas, rect: QRectF) -> None:
        with self.frame.painted(canvas, rect) as body:
            room = self._words_room(body)
            self.prose.paint(
                canvas, room, _LARGEST, down=0.5 if self.beside else 0.25, shown=self.shown
            )
            if self.beside:
                taken = room.width() + _GAP if self.prose else 0
                paint_image(canvas, body.adjusted(taken, 0, 0, 0), self.beside[0])

    def _words_room(self, body: QRectF) -> QRectF:
        return body.adjusted(0, 0, -body.width() * (1 - _WORDS_SHARE), 0) if self.beside else body
