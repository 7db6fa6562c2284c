"""Ink over whatever the window shows."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QWidget

from recursion_desktop.drawing.canvas import inset
from recursion_desktop.lessons.presenting.overlays import Cover
from recursion_desktop.widgets.look import look

INK = QColor("#D6129B")  # No picture gives this colour a meaning.
_WIDTH, _RIM = 4.5, 1.5


class Pen(Cover):
    """Once it is put down its ink stays, and clicks reach the page again."""

    def __init__(self, over: QWidget) -> None:
        super().__init__(over, "Pen")
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.in_hand = False
        self._strokes: list[QPainterPath] = []
        self._last = QPointF()

    def toggle(self) -> None:
        self.in_hand = not self.in_hand
        self._follow()

    def erase(self) -> None:
        self._strokes.clear()
        self._follow()

    def put_away(self) -> None:
        self.in_hand = False
        self.erase()

    def _follow(self) -> None:
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not self.in_hand)
        self.set_on(self.in_hand or bool(self._strokes))
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._strokes.clear()  # What was marked has moved.

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton:
            self._last = event.position()
            self._strokes.append(QPainterPath(self._last))
            self._extend(self._last + QPointF(0.1, 0))  # So that a click leaves a dot.

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._strokes and Qt.MouseButton.LeftButton in event.buttons():
            self._extend(event.position())

    def _extend(self, to: QPointF) -> None:
        """Curves between the midpoints of the pointer's moves, which smooths a trackpad's jerks."""
        stroke = self._strokes[-1]
        piece = QPainterPath(stroke.currentPosition())
        piece.quadTo(self._last, (self._last + to) / 2)
        stroke.connectPath(piece)
        self._last = to
        self.update(_reach(piece).toAlignedRect())

    def paintEvent(self, event: QPaintEvent) -> None:
        strokes = [each for each in self._strokes if _reach(each).intersects(event.rect())]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            # A rim in the page's colour keeps the ink legible over anything.
            for colour, width in ((look().theme.card, _WIDTH + 2 * _RIM), (INK, _WIDTH)):
                pen = QPen(colour, width * look().scale)
                pen.setCapStyle(Qt.PenCapStyle.RoundCap)
                pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
                for stroke in strokes:
                    painter.strokePath(stroke, pen)


def _reach(stroke: QPainterPath) -> QRectF:
    return inset(stroke.controlPointRect(), -(_WIDTH + _RIM) * look().scale)
