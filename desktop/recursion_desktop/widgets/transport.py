"""The bar of playback controls."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QSlider, QWidget

from recursion_core.tracing import StepSize
from recursion_desktop.drawing.canvas import Canvas, inset
from recursion_desktop.widgets.controls import Button, Label, Picker
from recursion_desktop.widgets.look import look
from recursion_desktop.workspace.player import SPEEDS, Player

Outline = tuple[tuple[float, float], ...]

# Icons are polygons about the button's centre, so they are sharp at any size and in any theme.
_PLAY: tuple[Outline, ...] = (((-6, -9), (10, 0), (-6, 9)),)
_PAUSE: tuple[Outline, ...] = tuple(((x, -8), (x + 5, -8), (x + 5, 8), (x, 8)) for x in (-7, 2))
_NEXT: tuple[Outline, ...] = (((-6, -8), (8, 0), (-6, 8)),)
_LAST: tuple[Outline, ...] = (((-9, -8), (5, 0), (-9, 8)), ((6, -8), (9, -8), (9, 8), (6, 8)))


def _mirrored(icon: tuple[Outline, ...]) -> tuple[Outline, ...]:
    return tuple(tuple((-x, y) for x, y in outline) for outline in icon)


class _IconButton(Button):
    def __init__(
        self, name: str, icon: tuple[Outline, ...], act: Callable[[], object], filled: bool = False
    ) -> None:
        super().__init__("", act, tip=name)
        self.setAccessibleName(name)
        self.setProperty("round", True)
        self.outlines, self._filled = icon, filled

    def sizeHint(self) -> QSize:
        return QSize(look().px(42 if self._filled else 36), look().px(42))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, scale = look().theme, look().px(1000) / 1000
        with QPainter(self) as painter:
            painter.translate(QRectF(self.rect()).center())
            painter.scale(scale, scale)
            canvas = Canvas(painter, theme, QRectF(-18, -18, 36, 36))
            ink = theme.text if self.isEnabled() else theme.line
            if self._filled:
                canvas.disc(QPointF(), 20, theme.active, theme.text if self.hasFocus() else None, 2)
                ink = theme.card
            elif self.hasFocus():
                canvas.box(inset(canvas.visible, 1), None, theme.active, 2)
            for outline in self.outlines:
                canvas.shape([QPointF(*point) for point in outline], ink)


class _Scrubber(QSlider):
    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click on the groove goes straight there, and can drag on from there."""
        handle = look().px(20)
        x, span = round(event.position().x()) - handle // 2, self.width() - handle
        self.setValue(self.minimum() + round((self.maximum() - self.minimum()) * x / max(1, span)))
        super().mousePressEvent(event)


class Transport(QWidget):
    def __init__(self, player: Player) -> None:
        super().__init__()
        self._player = player
        self.first = _IconButton("First step", _mirrored(_LAST), player.first)
        self.back = _IconButton("Previous step", _mirrored(_NEXT), player.back)
        self.play = _IconButton("Play or pause", _PLAY, player.play_or_pause, filled=True)
        self.forward = _IconButton("Next step", _NEXT, player.forward)
        self.last = _IconButton("Last step", _LAST, player.last)
        self.step_size = Picker(
            "Step: {}", {size: size.value for size in StepSize}, player.set_size
        )
        self.scrubber = _Scrubber(Qt.Orientation.Horizontal)
        self.scrubber.setAccessibleName("Step")
        self.scrubber.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.scrubber.valueChanged.connect(player.seek)
        self.position = Label(secondary=True)
        self.position.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.speed = Picker("Speed {}", {s: f"{s:,g}×" for s in SPEEDS}, player.set_speed)

        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(2)
        for button in (self.first, self.back, self.play, self.forward, self.last):
            row.addWidget(button)
        for widget in (self.step_size, self.scrubber, self.position, self.speed):
            row.addSpacing(10)
            row.addWidget(widget, stretch=widget is self.scrubber)
        player.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        player = self._player
        first, last = player.steps[0], player.steps[-1]
        self.play.outlines = _PAUSE if player.playing else _PLAY
        self.play.update()
        self.step_size.set_value(player.size)
        self.speed.set_value(player.speed)
        with QSignalBlocker(self.scrubber):
            self.scrubber.setRange(first, last)
            self.scrubber.setValue(player.step)
        self.position.setText(f"{player.step:,} / {last:,}")
        # As wide as it will ever need to be, so that the scrubber holds still.
        widest = "0" * (2 * len(f"{last:,}") + 2)
        self.position.setMinimumWidth(self.position.fontMetrics().horizontalAdvance(widest))
