"""A Go board, whole or reduced to the points that tell its positions apart."""

from collections.abc import Collection

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from recursion_core.classics.go import BLACK, COLUMNS, EMPTY, Position
from recursion_desktop.drawing.canvas import Canvas, centred
from recursion_desktop.drawing.stamps import stamp
from recursion_desktop.drawing.text import LEGIBLE
from recursion_desktop.drawing.theme import Theme, blend

_LEAST_STAMPED = 30


def stone_colours(theme: Theme, stone: str) -> tuple[QColor, QColor]:
    """The fill, and what shows on it. Black is the darker stone in every theme."""
    dark, light = sorted((theme.text, theme.card), key=QColor.lightness)
    return (dark, light) if stone == BLACK else (light, dark)


def point_at(rect: QRectF, size: int, point: int) -> QPointF:
    row, column = divmod(point, size)
    return rect.topLeft() + QPointF(column + 0.5, row + 0.5) * (rect.width() / size)


def paint_stone(canvas: Canvas, centre: QPointF, pitch: float, stone: str) -> None:
    fill, outline = stone_colours(canvas.theme, stone)[0], stone_colours(canvas.theme, BLACK)[0]
    canvas.disc(centre, pitch * 0.45, fill, outline, max(0.8, pitch / 30))


def _stamp_stone(canvas: Canvas, centre: QPointF, pitch: float, stone: str) -> None:
    def paint(canvas: Canvas, square: QRectF) -> None:
        paint_stone(canvas, square.center(), pitch, stone)

    stamp(canvas, centred(centre, pitch, pitch), ("stone", stone), paint)


def _wood(theme: Theme) -> QColor:
    dark, light = stone_colours(theme, BLACK)
    return blend(light, dark, 0.2)


def paint_tile(canvas: Canvas, centre: QPointF, pitch: float) -> None:
    """The mark of a point that has changed."""
    colour = blend(_wood(canvas.theme), canvas.theme.looking, 0.5)
    canvas.box(centred(centre, pitch * 0.98, pitch * 0.98), colour, radius=pitch * 0.14)


def paint_changes(
    canvas: Canvas,
    rect: QRectF,
    position: Position,
    points: Collection[int],
    changed: Collection[int],
) -> None:
    """Only the rows and columns of `points`, with the stones on those that have `changed`."""
    rows = sorted({point // position.size for point in points})
    columns = sorted({point % position.size for point in points})
    pitch = rect.width() * 0.92 / max(2, len(rows), len(columns))
    first = rect.center() - QPointF(len(columns) - 1, len(rows) - 1) * (pitch / 2)
    canvas.box(rect, _wood(canvas.theme), radius=6)
    for point in changed:
        row, column = divmod(point, position.size)
        centre = first + QPointF(columns.index(column), rows.index(row)) * pitch
        paint_tile(canvas, centre, pitch)
        if position.stones[point] != EMPTY:
            paint_stone(canvas, centre, pitch, position.stones[point])


def paint_board(canvas: Canvas, rect: QRectF, position: Position, changed: Collection[int]) -> None:
    theme, size = canvas.theme, position.size
    pitch, wood, dark = rect.width() / size, _wood(theme), stone_colours(theme, BLACK)[0]
    canvas.box(rect, wood, radius=min(8, pitch / 3))
    for point in changed:
        paint_tile(canvas, point_at(rect, size, point), pitch)
    canvas.ink(None, blend(wood, dark, 0.6), min(1.4, pitch / 20))
    for line in range(size):
        for start, end in ((line * size, line * size + size - 1), (line, line + size * (size - 1))):
            canvas.painter.drawLine(point_at(rect, size, start), point_at(rect, size, end))
    for point, stone in enumerate(position.stones):
        if stone != EMPTY:
            # A stamp lands on whole pixels, which would show on a small board.
            paint = _stamp_stone if pitch > _LEAST_STAMPED else paint_stone
            paint(canvas, point_at(rect, size, point), pitch, stone)


def paint_coordinates(canvas: Canvas, rect: QRectF, size: int) -> None:
    for line in range(size):
        at, colour = point_at(rect, size, line * size + line), canvas.theme.finished
        canvas.text(COLUMNS[line], QPointF(at.x(), rect.bottom() + 13), LEGIBLE, colour)
        canvas.text(str(size - line), QPointF(rect.left() - 11, at.y()), LEGIBLE, colour)
