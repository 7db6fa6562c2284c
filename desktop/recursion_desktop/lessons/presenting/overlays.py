"""What can be laid over the whole window: a blank screen, and a ring around the pointer."""

from PySide6.QtCore import QEvent, QObject, QPoint, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QCursor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from recursion_desktop.drawing.canvas import Canvas
from recursion_desktop.widgets.look import look

_RING = 84  # Across.


class Cover(QWidget):
    """While it is on, it keeps the size of what it lies over."""

    def __init__(self, over: QWidget, name: str) -> None:
        super().__init__(over)
        self._over = over
        self.setAccessibleName(name)
        self.hide()

    def set_on(self, on: bool) -> None:
        if on:
            self._over.installEventFilter(self)
        else:
            self._over.removeEventFilter(self)
        self.setGeometry(self._over.rect())
        self.setVisible(on)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self._over and event.type() is QEvent.Type.Resize:
            self.setGeometry(self._over.rect())
        return False


class Blank(Cover):
    def __init__(self, over: QWidget) -> None:
        super().__init__(over, "Blank screen")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setCursor(Qt.CursorShape.BlankCursor)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.black)


class PointerRing(QWidget):
    """Clicks pass through it. It polls, since each move goes only to the widget beneath."""

    def __init__(self, over: QWidget) -> None:
        super().__init__(over)
        self._over = over
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._timer = QTimer(self, interval=16)
        self._timer.timeout.connect(self._chase)
        self.hide()

    def toggle(self) -> None:
        self.setVisible(self.isHidden())
        if self.isHidden():
            self._timer.stop()
        else:
            self._timer.start()
            self._chase()

    def _chase(self) -> None:
        across = look().px(_RING)
        corner = self._over.mapFromGlobal(QCursor.pos()) - QPoint(across // 2, across // 2)
        self.setGeometry(corner.x(), corner.y(), across, across)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, px, rect = look().theme, look().px, QRectF(self.rect())
        wash = QColor(theme.looking)
        wash.setAlphaF(0.25)
        with QPainter(self) as painter:
            canvas, radius = Canvas(painter, theme, rect), rect.width() / 2 - px(6)
            canvas.disc(rect.center(), radius, wash, theme.text, px(9))
            canvas.disc(rect.center(), radius, None, theme.looking, px(6))
