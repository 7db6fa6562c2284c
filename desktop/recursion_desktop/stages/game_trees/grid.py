"""A tic-tac-toe board at any size."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF

from recursion_core.games.tictactoe.board import (
    BLANK,
    SQUARES,
    mark_at,
    row_and_column,
    square_name,
    winning_lines,
)
from recursion_desktop.drawing.canvas import Canvas, between, inset
from recursion_desktop.drawing.stamps import stamp


def square_rect(board: QRectF, square: int) -> QRectF:
    row, column = row_and_column(square)
    side = board.width() / 3
    return QRectF(board.left() + column * side, board.top() + row * side, side, side)


def describe_square(position: int, square: int) -> str:
    mark = mark_at(position, square)
    return f"Square {square}, {square_name(square)}: {'empty' if mark == BLANK else mark}"


def paint_mark(canvas: Canvas, square: QRectF, mark: str, t: float = 1) -> None:
    """It is drawn stroke by stroke as `t` goes from 0 to 1."""
    rect, colour = inset(square, square.width() * 0.23), canvas.theme.text
    width = max(1.6, square.width() * 0.085)
    if mark == "O":
        canvas.ink(None, colour, width)
        canvas.painter.drawArc(inset(rect, -width * 0.3), 90 * 16, round(t * 360 * 16))
        return
    strokes = (rect.topLeft(), rect.bottomRight()), (rect.topRight(), rect.bottomLeft())
    for number, (start, end) in enumerate(strokes):
        if (drawn := min(1, 2 * t - number)) > 0:
            canvas.line(start, between(start, end, drawn), colour, width)


def paint_grid(
    canvas: Canvas, board: QRectF, position: int, last: int | None = None, t: float = 1
) -> None:
    """The `last` square is shaded, and its mark is drawn as `t` goes from 0 to 1."""
    _paint_blank(canvas, board, last)
    for square, mark in _marks(position):
        paint_mark(canvas, square_rect(board, square), mark, t if square == last else 1)
    if t == 1:
        strike_through(canvas, board, position)


def paint_small_grid(canvas: Canvas, board: QRectF, position: int, last: int | None) -> None:
    """A step through a tree can bring dozens of new boards, so they are put together from parts."""

    def paint_card(canvas: Canvas, rect: QRectF) -> None:
        # A dark theme's light marks would be lost on the yellow of the current node.
        canvas.box(rect, canvas.theme.card, radius=rect.width() * 0.08)
        _paint_blank(canvas, rect, last)

    stamp(canvas, board, ("blank grid", last), paint_card)
    for square, mark in _marks(position):
        stamp(canvas, square_rect(board, square), ("mark", mark), partial(paint_mark, mark=mark))


def strike_through(canvas: Canvas, board: QRectF, position: int) -> None:
    """Each line of three."""
    for first, _, third in winning_lines(position):
        start, end = (square_rect(board, square).center() for square in (first, third))
        ends = between(start, end, -0.17), between(start, end, 1.17)
        canvas.line(*ends, canvas.theme.done, max(2, board.width() * 0.023))


def _marks(position: int) -> list[tuple[int, str]]:
    return [(square, mark) for square in SQUARES if (mark := mark_at(position, square)) != BLANK]


def _paint_blank(canvas: Canvas, board: QRectF, shaded: int | None) -> None:
    theme, side = canvas.theme, board.width() / 3
    if shaded:
        shade = inset(square_rect(board, shaded), side * 0.04)
        canvas.box(shade, theme.tint(theme.active, 0.22), radius=side * 0.08)
    for offset in (side, 2 * side):
        for start, way in (
            (QPointF(offset, 0), QPointF(0, 3 * side)),
            (QPointF(0, offset), QPointF(3 * side, 0)),
        ):
            at = board.topLeft() + start
            canvas.line(at, at + way, theme.line, max(1, side * 0.025))
