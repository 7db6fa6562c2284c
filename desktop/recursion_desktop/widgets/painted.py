"""A widget that is painted through a Canvas, and whose spots answer the mouse and the keys."""

from collections.abc import Hashable

from msgspec import Struct
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from recursion_desktop.drawing.canvas import Canvas, Spot, inset
from recursion_desktop.drawing.cards import CORNER, cover_with_card
from recursion_desktop.drawing.theme import Theme
from recursion_desktop.widgets.controls import ENTER, tooltip
from recursion_desktop.widgets.look import look
from recursion_desktop.widgets.notices import announce

_WAYS = {
    Qt.Key.Key_Left: QPointF(-1, 0),
    Qt.Key.Key_Right: QPointF(1, 0),
    Qt.Key.Key_Up: QPointF(0, -1),
    Qt.Key.Key_Down: QPointF(0, 1),
}


class Pointer(Struct, frozen=True):
    key: Hashable  # Of the spot pointed at, or None.
    at: QPointF  # In the coordinates that the picture was painted in.
    modifiers: Qt.KeyboardModifier = Qt.KeyboardModifier.NoModifier


class Painted(QWidget):
    """Subclasses draw in units that the text size scales, so 16 is always ordinary text."""

    clicked = Signal(object)  # Each carries a Pointer.
    hovered = Signal(object)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # Spares painting what is behind.
        self.spots: list[Spot] = []  # As last painted.
        self.chosen: Hashable = None  # The spot that the keyboard has reached.
        self.origin = QPointF()  # The point of the picture at the widget's top left corner.
        self._hovered: Hashable = None
        self._tabbed_to = False

    def draw(self, canvas: Canvas, rect: QRectF) -> None:
        raise NotImplementedError

    @property
    def theme(self) -> Theme:
        return look().theme

    @property
    def bounds(self) -> QRectF:
        return QRectF(0, 0, self.width() / look().scale, self.height() / look().scale)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            canvas = Canvas(painter, self.theme, self.bounds)
            cover_with_card(canvas, QRectF(self.rect()), round(CORNER * look().scale))
            painter.scale(look().scale, look().scale)
            self.draw(canvas, self.bounds)
            self.spots = canvas.spots
            if self.hasFocus() and (spot := self.spot_of(self.chosen)):
                ring = inset(spot.rect.translated(-self.origin), -3)
                canvas.box(ring, None, self.theme.card, 6)
                canvas.box(ring, None, self.theme.text, 3)
            elif self.hasFocus() and self._tabbed_to:
                canvas.box(inset(self.bounds, 1), None, self.theme.active, 2, radius=CORNER)

    def spot_of(self, key: Hashable) -> Spot | None:
        return next((spot for spot in reversed(self.spots) if spot.key == key), None)

    def spot_at(self, position: QPointF) -> Spot | None:
        at = position / look().scale + self.origin
        return next((spot for spot in reversed(self.spots) if spot.rect.contains(at)), None)

    def position_of(self, at: QPointF) -> QPointF:
        """Where a point of the picture is in the widget."""
        return (at - self.origin) * look().scale

    def pointer(self, event: QMouseEvent) -> Pointer:
        spot = self.spot_at(event.position())
        at = event.position() / look().scale + self.origin
        return Pointer(spot.key if spot else None, at, event.modifiers())

    def activate(self, pointer: Pointer) -> None:
        self.clicked.emit(pointer)

    # The mouse

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.chosen, self._tabbed_to = None, False

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton and self.rect().contains(
            event.position().toPoint()
        ):
            self.activate(self.pointer(event))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self.pointer(event))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(Pointer(None, QPointF()))

    def _hover(self, pointer: Pointer) -> None:
        if pointer.key != self._hovered:
            self._hovered = pointer.key
            hand, arrow = Qt.CursorShape.PointingHandCursor, Qt.CursorShape.ArrowCursor
            self.setCursor(arrow if pointer.key is None else hand)
            self.hovered.emit(pointer)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() is QEvent.Type.ToolTip:
            spot = self.spot_at(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), tooltip(spot.tip if spot else ""), self)
            return True
        return super().event(event)

    # The keyboard: ↑ and ↓ go through the spots, Alt with an arrow goes that way, Enter clicks.

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._tabbed_to = event.reason() in (
            Qt.FocusReason.TabFocusReason,
            Qt.FocusReason.BacktabFocusReason,
        )
        super().focusInEvent(event)

    def reachable_spots(self) -> list[Spot]:
        return list({spot.key: spot for spot in self.spots}.values())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, spots, here = Qt.Key(event.key()), self.reachable_spots(), self.spot_of(self.chosen)
        if key in ENTER and here:
            self.activate(Pointer(here.key, here.rect.center(), event.modifiers()))
        elif key in _WAYS and here and event.modifiers() & Qt.KeyboardModifier.AltModifier:
            self._choose(_nearest(spots, here, _WAYS[key]))
        elif key in _WAYS and spots:
            forwards = key in (Qt.Key.Key_Down, Qt.Key.Key_Right)
            place = (
                spots.index(here) + (1 if forwards else -1) if here in spots else -(not forwards)
            )
            self._choose(spots[place % len(spots)])
        else:
            super().keyPressEvent(event)

    def _choose(self, spot: Spot) -> None:
        self.chosen = spot.key
        self._hover(Pointer(spot.key, spot.rect.center()))
        announce(self, spot.tip)
        self.update()


def _nearest(spots: list[Spot], here: Spot, way: QPointF) -> Spot:
    def distance(spot: Spot) -> float:
        offset = spot.rect.center() - here.rect.center()
        ahead = QPointF.dotProduct(offset, way)
        return ahead + 3 * (offset - way * ahead).manhattanLength() if ahead > 1 else float("inf")

    return min([here, *spots], key=distance)
