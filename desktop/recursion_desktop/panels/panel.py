"""What the panels beside the stage have in common."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, QSize

from recursion_core.lessons.lesson import View
from recursion_desktop.drawing.canvas import Align, Canvas
from recursion_desktop.playback.staging import Staging
from recursion_desktop.widgets.painted import Painted

PANELS_PERCENT = 35  # Of the width.
PANEL_SHARES = {"code": 60, "stack": 40, "call_tree": 55}  # Of the height.


class Panel(Painted):
    def __init__(self, name: str, painter: Callable[[Canvas, QRectF], None]) -> None:
        super().__init__(name)
        self._painter = painter

    def minimumSizeHint(self) -> QSize:
        return QSize(160, 70)

    def draw(self, canvas: Canvas, rect: QRectF) -> None:
        self._painter(canvas, rect)


def paint_heading(canvas: Canvas, rect: QRectF, title: str, aside: str = "") -> QRectF:
    """Returns the room left below it."""
    colour, y = canvas.theme.finished, rect.top() + 18
    used = canvas.text(
        title.upper(), QPointF(rect.left() + 16, y), 12, colour, bold=True, align=Align.LEFT
    )
    room = rect.width() - used - 44
    canvas.text(aside, QPointF(rect.right() - 16, y), 13, colour, align=Align.RIGHT, width=room)
    return rect.adjusted(0, 34, 0, -6)


def panel_shares(view: View, stagings: tuple[Staging, ...]) -> dict[str, float]:
    """The panels to show. Two stages need the whole width, and some have no code to follow."""
    if len(stagings) > 1 or not all(staging.stage.shows_code for staging in stagings):
        return {}
    return {name: share for name, share in PANEL_SHARES.items() if getattr(view, name)}
