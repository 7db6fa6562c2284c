"""Shows a stage, with zoom, pan and drag."""

from collections.abc import Callable, Hashable
from enum import Enum
from typing import Any

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QApplication

from recursion_core.tracing import Snapshot
from recursion_desktop.drawing.canvas import Canvas, Spot, inset
from recursion_desktop.drawing.stage import Stage
from recursion_desktop.pages.overlays import paint_stage
from recursion_desktop.pages.panel import TITLE_HEIGHT, paint_title
from recursion_desktop.widgets.look import look
from recursion_desktop.widgets.painted import Painted, Pointer

_ZOOM_STEP = 1.5


class _Zoom(Enum):
    OUT = "−"
    IN = "+"
    FIT = "Fit"


_ZOOM_KEYS = {"+": _Zoom.IN, "=": _Zoom.IN, "-": _Zoom.OUT, "0": _Zoom.FIT}


class StageView(Painted):
    double_clicked = Signal(object)  # A Pointer.
    menu_requested = Signal(object)  # A Pointer.
    dragged = Signal(object, object, bool)  # The draggable spot's key, a Pointer, and if dropped.

    def __init__(self, name: str = "Stage") -> None:
        super().__init__(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.stage: Stage[Any] | None = None
        self.title = ""
        self.zoom = 1.0
        # A tab's own marks, such as a hovered column. They are not exported.
        self.overlay: Callable[[Canvas, QRectF], None] | None = None
        self._now: Snapshot | None = None
        self._t = 1.0
        self._follow = self._mouse_is_active = False
        self._pressed: tuple[QPointF, QPointF, Spot | None] | None = None
        self._dragging = False
        self._zoom_corner = 0

    def set_stage(self, stage: Stage[Any] | None, title: str = "", keep_zoom: bool = False) -> None:
        self.stage, self.title, self._now = stage, title, None
        if not keep_zoom:
            self.zoom, self.origin = 1.0, QPointF()
        self.update()

    def show_step(self, now: Snapshot, t: float = 1) -> None:
        shown = self._now and (self._now.index, self._now.asked)
        if self.stage and shown != (now.index, now.asked):
            self._follow, self._mouse_is_active = True, False
            if self._now is not None:  # Otherwise the keyboard may be editing the picture.
                self.chosen = None
            self.setAccessibleDescription(self.stage.describe(now))
        self._now, self._t = now, t
        self.update()

    @property
    def now(self) -> Snapshot | None:
        return self._now

    @property
    def area(self) -> QRectF:
        """What the stage paints in. When zoomed, it is larger than the widget."""
        top = TITLE_HEIGHT if self.title else 0
        tall = self.zoom if self.stage and self.stage.zooms_height else 1
        return QRectF(0, top, self.bounds.width() * self.zoom, (self.bounds.height() - top) * tall)

    def draw(self, canvas: Canvas, rect: QRectF) -> None:
        if self.stage is None or self._now is None:
            return
        if self.title:
            paint_title(canvas, rect, self.title)
            rect = rect.adjusted(0, TITLE_HEIGHT, 0, 0)
        self._pan_to(self.origin)
        with canvas.clipped(inset(rect, 2)):
            canvas.painter.translate(-self.origin)
            canvas.visible = rect.translated(self.origin)
            paint_stage(canvas, self.area, self.stage, self._now, self._t)
            if self.overlay:
                self.overlay(canvas, self.area)
            if self.stage.max_zoom > 1 and self._mouse_is_active:
                self._paint_zoom_buttons(canvas)
        if spot := next((s for s in canvas.spots if s.key == self.chosen), None):
            canvas.focus, self._follow = spot.rect.center(), True
        if self._follow and canvas.focus and not inset(canvas.visible, 20).contains(canvas.focus):
            before = self.origin
            self._pan_to(canvas.focus - rect.center())
            if self.origin != before:
                self.update()
        self._follow = self._follow and self._t < 1

    def _paint_zoom_buttons(self, canvas: Canvas) -> None:
        """In a corner where they hide nothing that can be clicked, if there is one."""
        room = inset(canvas.visible, 8)
        corners = [
            QRectF(x, y, 116, 28)
            for x in (room.right() - 116, room.left())
            for y in (room.bottom() - 28, room.top())
        ]
        free = [bar for bar in corners if not any(s.rect.intersects(bar) for s in canvas.spots)]
        if self.zoom == 1:  # Once zoomed, they keep still under the mouse.
            self._zoom_corner = next((corners.index(bar) for bar in free), 0)
            if not free:
                return
        bar = corners[self._zoom_corner]
        for place, zoom in enumerate(_Zoom):
            button = QRectF(bar.left() + 40 * place, bar.top(), 36, 28)
            canvas.box(button, canvas.theme.card, canvas.theme.line, 1)
            canvas.text(zoom.value, button.center(), 15, bold=True)
            canvas.spot(button, zoom, "Zoom with the wheel or + and −. Drag to pan; 0 fits.")

    def _set_mouse_active(self, active: bool) -> None:
        """The zoom buttons cover part of the picture, so a parked pointer must not show them."""
        if active != self._mouse_is_active:
            self._mouse_is_active = active
            self.update()

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self._set_mouse_active(False)

    # Zoom and pan

    def zoom_to(self, zoom: float, about: QPointF | None = None) -> None:
        """`about` is the point of the picture that stays where it is on screen."""
        if self.stage is None or self.area.isEmpty():
            return
        about = self.origin + self.bounds.center() if about is None else about
        before = self.area
        self.zoom = min(max(zoom, 1.0), self.stage.max_zoom)
        after = self.area
        offset = about - before.topLeft()
        grown = QPointF(
            offset.x() * (after.width() / before.width() - 1),
            offset.y() * (after.height() / before.height() - 1),
        )
        self._pan_to(self.origin + grown)
        self.update()

    def _pan_to(self, origin: QPointF) -> None:
        most = self.area.bottomRight() - self.bounds.bottomRight()
        self.origin = QPointF(max(0, min(origin.x(), most.x())), max(0, min(origin.y(), most.y())))

    def _use(self, zoom: _Zoom) -> None:
        self.zoom_to(
            self.zoom * {_Zoom.IN: _ZOOM_STEP, _Zoom.OUT: 1 / _ZOOM_STEP, _Zoom.FIT: 0}[zoom]
        )
        self._follow = True

    def wheelEvent(self, event: QWheelEvent) -> None:
        about = event.position() / look().scale + self.origin
        self.zoom_to(self.zoom * 1.25 ** (event.angleDelta().y() / 120), about)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() in _ZOOM_KEYS:
            self._use(_ZOOM_KEYS[event.text()])
        else:
            super().keyPressEvent(event)

    def reachable_spots(self) -> list[Spot]:
        spots = [spot for spot in super().reachable_spots() if not isinstance(spot.key, _Zoom)]
        question = self._now.asked if self._now else None
        asked: set[Hashable] = {c.spot for c in question.choices} if question else set()
        return [spot for spot in spots if spot.key in asked] or spots

    def activate(self, pointer: Pointer) -> None:
        if isinstance(pointer.key, _Zoom):
            self._use(pointer.key)
        else:
            super().activate(pointer)

    # Dragging moves a draggable spot, or else the whole picture.

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if event.button() is Qt.MouseButton.LeftButton:
            self._pressed = event.position(), self.origin, self.spot_at(event.position())
            self._dragging = False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._set_mouse_active(True)
        if self._pressed is None:
            super().mouseMoveEvent(event)
            return
        start, origin, spot = self._pressed
        moved = event.position() - start
        self._dragging |= moved.manhattanLength() > QApplication.startDragDistance()
        if self._dragging and spot and spot.draggable:
            self.dragged.emit(spot.key, self.pointer(event), False)
        elif self._dragging:
            self._pan_to(origin - moved / look().scale)
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None or event.button() is not Qt.MouseButton.LeftButton:
            return
        spot, self._pressed = self._pressed[2], None
        if self._dragging and spot and spot.draggable:
            self.dragged.emit(spot.key, self.pointer(event), True)
        elif not self._dragging or (self.zoom == 1 and spot == self.spot_at(event.position())):
            super().mouseReleaseEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)  # It is a second click as well: no press is lost.
        if not isinstance(self.pointer(event).key, _Zoom):
            self.double_clicked.emit(self.pointer(event))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        position = QPointF(event.pos())
        if event.reason() is QContextMenuEvent.Reason.Keyboard and (
            spot := self.spot_of(self.chosen)
        ):
            position = self.position_of(spot.rect.center())
        spot = self.spot_at(position)
        at = position / look().scale + self.origin
        self.menu_requested.emit(Pointer(spot.key if spot else None, at))
