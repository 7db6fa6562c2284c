"""Going to any slide, by its picture or by its number.

Only here is a digit a slide's number. Elsewhere it is a move in a game, so neither is taken for
the other.
"""

import math

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QWidget

from recursion_core.key_names import native
from recursion_core.lessons.lesson import Lesson
from recursion_desktop.drawing.canvas import Align, Canvas, inset
from recursion_desktop.lessons.presenting.overlays import Cover
from recursion_desktop.lessons.thumbnails import Thumbnails
from recursion_desktop.widgets.controls import DELETE, ENTER
from recursion_desktop.widgets.look import look
from recursion_desktop.widgets.notices import announce

_WIDTH = 1100  # It is drawn in these units, whatever the screen.
_MARGIN, _GAP, _LABEL, _BAR = 20, 14, 28, 52
_FEWEST_COLUMNS, _MOST_COLUMNS = 3, 5
_WHEEL_NOTCH = 120
_DIGITS = {Qt.Key.Key_0 + digit: str(digit) for digit in range(10)}
_CLOSING = (Qt.Key.Key_Escape, Qt.Key.Key_O, Qt.Key.Key_G)
_TYPING = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.KeypadModifier


class Overview(Cover):
    chosen = Signal(int)  # The slide's index.
    dismissed = Signal()

    def __init__(
        self,
        over: QWidget,
        lesson: Lesson,
        current: int,
        thumbnails: Thumbnails,
        *,
        with_grid: bool,
        conceals: bool,
    ) -> None:
        """It `conceals` whatever might answer the current slide's question."""
        super().__init__(over, "Go to a slide")
        self._lesson, self._current, self._thumbnails = lesson, current, thumbnails
        self._with_grid, self._conceals = with_grid, conceals
        self.typed = ""
        self.selected = current
        self._count = len(lesson.slides)
        square = math.ceil(math.sqrt(self._count))
        self._columns = min(max(square, _FEWEST_COLUMNS), _MOST_COLUMNS)
        self._top_row = self._wheeled = 0
        thumbnails.made.connect(self._show_thumbnail)

    def set_on(self, on: bool) -> None:
        """It hears the keys of both windows, since either may have the focus."""
        super().set_on(on)
        app = QApplication.instance()
        assert app
        if on:
            app.installEventFilter(self)
            self._select(self.selected)
        else:
            app.removeEventFilter(self)
            self._thumbnails.want(self._lesson, ())

    # What it says

    def heading_of(self, index: int) -> str:
        return "" if self._conceals and index > self._current else self._lesson.name_of(index)

    def _has_picture(self, index: int) -> bool:
        return not self._conceals or index == self._current

    @property
    def _is_no_slide(self) -> bool:
        return not self._count or bool(self.typed and not 1 <= int(self.typed) <= self._count)

    @property
    def words(self) -> str:
        if not self._count:
            return "No lesson is open."
        if self._is_no_slide:
            return f"There is no slide {self.typed}. The last is {self._count}."
        if not (self.typed or self._with_grid):
            return f"Type a slide's number, from 1 to {self._count}"
        return f"Go to slide {self.selected + 1}:  {self.heading_of(self.selected)}".rstrip(": ")

    @property
    def _hint(self) -> str:
        if self._with_grid and self._conceals:
            return "Slides are hidden while a question waits"
        keys = "Arrows or a number, then Enter" if self._with_grid else "Enter goes there"
        return native(f"{keys}. Esc cancels.")

    # The keys

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return super().eventFilter(watched, event)
        key = event.key()
        is_own = key in (*_DIGITS, *ENTER, *DELETE, *_CLOSING, *self._moves())
        is_own = is_own and not event.modifiers() & ~_TYPING
        if event.type() is QEvent.Type.ShortcutOverride:
            event.setAccepted(is_own)
        elif event.type() is QEvent.Type.KeyPress and is_own:
            self._press(key)
        return True  # What lies beneath gets no keys.

    def _moves(self) -> dict[int, int]:
        return {
            Qt.Key.Key_Left: -1,
            Qt.Key.Key_Right: 1,
            Qt.Key.Key_Up: -self._columns,
            Qt.Key.Key_Down: self._columns,
            Qt.Key.Key_Home: -self._count,
            Qt.Key.Key_End: self._count,
        }

    def _press(self, key: int) -> None:
        if key in _CLOSING:
            self.dismissed.emit()
        elif key in ENTER:
            if not self._is_no_slide:
                self.chosen.emit(self.selected)
        elif key in _DIGITS:
            self._type(("" if self._is_no_slide else self.typed) + _DIGITS[key])
        elif key in DELETE:
            self._type(self.typed[:-1])
        elif self._with_grid:
            self.typed = ""
            self._select(max(0, min(self.selected + self._moves()[key], self._count - 1)))

    def _type(self, typed: str) -> None:
        self.typed = typed
        self._select(int(typed) - 1 if typed and not self._is_no_slide else self._current)

    def _select(self, index: int) -> None:
        self.selected, row = index, index // self._columns
        self._scroll_to(min(max(self._top_row, row - self._rows + 1), row))
        self.setAccessibleDescription(self.words)
        announce(self, self.words)

    # The mouse

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        at = event.position() / self._scale
        index = next((index for index, tile in self.tiles().items() if tile.contains(at)), None)
        if index is None or at.y() > self._bar.top():
            self.dismissed.emit()
        else:
            self.chosen.emit(index)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._wheeled += event.angleDelta().y()  # A trackpad sends fractions of a notch.
        rows = int(self._wheeled / _WHEEL_NOTCH)
        self._wheeled -= rows * _WHEEL_NOTCH
        self._scroll_to(self._top_row - rows)

    # Where things are

    @property
    def _scale(self) -> float:
        return self.width() / _WIDTH

    @property
    def _bar(self) -> QRectF:
        top = self.height() / self._scale - _BAR - _GAP
        return QRectF(_MARGIN, top, _WIDTH - 2 * _MARGIN, _BAR)

    @property
    def _tile(self) -> QRectF:
        width = (self._bar.width() + _GAP) / self._columns - _GAP
        return QRectF(_MARGIN, _MARGIN, width, width * 9 / 16 + _LABEL)

    @property
    def _rows(self) -> int:
        return max(1, int((self._bar.top() - _MARGIN) / (self._tile.height() + _GAP)))

    def tiles(self) -> dict[int, QRectF]:
        """Those in view, by the slide's index. The last row may be cut short by the bar."""
        if not self._with_grid:
            return {}
        first, tile = self._top_row * self._columns, self._tile
        in_view = range(first, min(first + (self._rows + 1) * self._columns, self._count))
        return {
            index: tile.translated(
                (index - first) % self._columns * (tile.width() + _GAP),
                (index - first) // self._columns * (tile.height() + _GAP),
            )
            for index in in_view
        }

    def _scroll_to(self, row: int) -> None:
        self._top_row = max(0, min(row, math.ceil(self._count / self._columns) - self._rows))
        self._thumbnails.want(self._lesson, filter(self._has_picture, self.tiles()))
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._select(self.selected)

    # How it looks

    def _show_thumbnail(self) -> None:
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, bar = look().theme, self._bar
        with QPainter(self) as painter:
            if self._with_grid:
                painter.fillRect(self.rect(), theme.window)
            painter.scale(self._scale, self._scale)
            canvas = Canvas(painter, theme, QRectF())
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            with canvas.clipped(QRectF(0, 0, _WIDTH, bar.top() - 6)):
                for index, tile in self.tiles().items():
                    self._paint_tile(canvas, tile, index)
            colour = theme.conflict if self._is_no_slide else theme.active
            canvas.box(bar, theme.card, colour, 2.5, radius=10)
            end, y = bar.right() - 18, bar.center().y()
            used = canvas.text(self._hint, QPointF(end, y), 16, theme.finished, align=Align.RIGHT)
            start, room = QPointF(bar.left() + 18, y), bar.width() - used - 60
            canvas.text(self.words, start, 22, colour, bold=True, align=Align.LEFT, width=room)

    def _paint_tile(self, canvas: Canvas, tile: QRectF, index: int) -> None:
        theme, frame = canvas.theme, tile.adjusted(0, 0, 0, -_LABEL)
        has_picture = self._has_picture(index)
        canvas.box(frame, theme.card if has_picture else theme.border, radius=0)
        if has_picture and (image := self._thumbnails.get(self._lesson, index)):
            canvas.painter.drawImage(frame, image)
        is_selected = index == self.selected and not self._is_no_slide
        if is_selected:
            canvas.box(inset(frame, -2), None, theme.active, 5, radius=3)
        else:
            canvas.box(frame, None, theme.line, 1, radius=0)
        at = QPointF(tile.left(), frame.bottom() + _LABEL / 2 + 3)
        number = f"▶ {index + 1}" if index == self._current else str(index + 1)
        colour = theme.active if is_selected else theme.text
        used = canvas.text(number, at, 18, colour, bold=True, align=Align.LEFT) + 8
        heading, room = self.heading_of(index), tile.width() - used
        canvas.text(heading, at + QPointF(used, 0), 16, colour, align=Align.LEFT, width=room)
