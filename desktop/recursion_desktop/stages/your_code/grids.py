"""A list of lists as a board, and a dictionary of results as a table."""

import math
from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, QSizeF

from recursion_core.tracing import Tone
from recursion_desktop.drawing.canvas import Align, Canvas, between, centred, inset
from recursion_desktop.drawing.marks import paint_cross
from recursion_desktop.drawing.text import LEGIBLE, SMALLEST, fitting_size, text_width

Square = tuple[int, int]  # A row and a column.

_WALLS, _BLANKS, _CROSSES = {"#", "█"}, {"", " ", ".", "None"}, {"x"}
_LARGEST_SQUARE = 120


class Grid(Struct, frozen=True):
    texts: dict[Square, str] = {}
    trail: list[Square] = []  # The square of each call on the stack, the current one last.
    used: list[Square] = []  # Those of the calls that the current one has had results from.


class Axes(Struct, frozen=True):
    """What stands along the left and along the top."""

    rows: Sequence[str]
    columns: Sequence[str]
    row_name: str = ""
    column_name: str = ""


class _Squares:
    def __init__(self, area: QRectF, axes: Axes, stretch: float = 1) -> None:
        """A square may be up to `stretch` times as wide as it is tall."""
        self.left = max(text_width(text, 20) for text in (*axes.rows, "")) + 14
        self.left += text_width(axes.row_name, 20, bold=True) + 10 * bool(axes.row_name)
        top = 56 if axes.column_name and len(axes.rows) > 1 else 30
        room = area.adjusted(self.left, top, 0, 0)
        across, down = room.width() / len(axes.columns), room.height() / len(axes.rows)
        height = max(0.5, min(_LARGEST_SQUARE, across, down))
        self.size = QSizeF(max(0.5, min(across, height * stretch)), height)
        self.whole = centred(
            room.center(), self.size.width() * len(axes.columns), height * len(axes.rows)
        )

    def __getitem__(self, square: Square) -> QRectF:
        offset = QPointF(square[1] * self.size.width(), square[0] * self.size.height())
        return QRectF(self.whole.topLeft() + offset, self.size)


def paint_board(
    canvas: Canvas, area: QRectF, axes: Axes, given: Grid, before: Grid, grid: Grid, t: float
) -> None:
    """What was `given` is plain, and what the program has written since stands out."""
    theme, squares = canvas.theme, _Squares(area, axes)
    side, on_stack = squares.size.height(), set(grid.trail)
    is_map = all(len(text) == 1 and not text.isdigit() for text in given.texts.values())
    block = math.isqrt(len(axes.rows))
    is_sudoku = not is_map and block > 1 and block**2 == len(axes.rows) == len(axes.columns)
    # Unlike a board of ones and zeros, or a full table of costs.
    clues = [text for text in given.texts.values() if text not in _BLANKS | {"0"}]
    is_sudoku &= {"1"} != {*clues} <= {str(n + 1) for n in range(block**2)}
    is_sudoku &= 0 < len(clues) < len(given.texts)
    blanks = _BLANKS | {"0"} if is_sudoku else _BLANKS

    for square, text in grid.texts.items():
        fill = theme.card
        if text in _WALLS:
            fill = theme.finished
        elif text != before.texts.get(square, text):
            fill = theme.looking
        elif text != given.texts.get(square):
            colour = theme.active if square in on_stack else theme.done
            fill = theme.tint(theme.conflict if is_map and text in _CROSSES else colour, 0.22)
        elif is_sudoku and text not in blanks:
            fill = theme.tint(theme.finished)
        canvas.box(squares[square], fill, theme.line if side > 8 else None, 1, radius=0)
    for row in range(0, len(axes.rows) if is_sudoku else 0, block):
        for column in range(0, len(axes.columns), block):
            corners = squares[row, column] | squares[row + block - 1, column + block - 1]
            canvas.box(corners, None, theme.text, 3, radius=0)

    cursor = _cursor(squares, before, grid, t)
    is_walk = all(abs(a - c) <= 1 >= abs(b - d) for (a, b), (c, d) in pairwise(grid.trail))
    if cursor and is_map and is_walk and len(grid.trail) > 1:
        way = [*(squares[square].center() for square in grid.trail[:-1]), cursor.center()]
        canvas.shape(way, None, theme.active, max(2, side / 9))
    for square, text in grid.texts.items():
        box, is_given = squares[square], text == given.texts.get(square)
        colour = theme.text if is_given else theme.active if square in on_stack else theme.done
        is_new = text != before.texts.get(square, text)
        with canvas.faded(t if is_new else 1):
            if is_map and text in _CROSSES:
                paint_cross(canvas, box.center(), side * 0.28)
            elif is_map and text in ("o", "*") and not is_given:
                canvas.disc(box.center(), side * 0.19, colour)
            elif text not in blanks and text not in _WALLS:
                size = fitting_size(text, side * 0.86, side * 0.55, bold=True)
                if size >= SMALLEST:
                    ink = theme.on_looking if is_new else colour
                    canvas.text(text, box.center(), size, ink, bold=True)
    _paint_axes(canvas, squares, axes, grid)
    if cursor:
        canvas.box(cursor, None, theme.text, max(3, side / 8), radius=4)
        canvas.box(cursor, None, theme.looking, max(3, side / 8) - 2.5, radius=4)


def paint_table(
    canvas: Canvas, area: QRectF, axes: Axes, before: Grid, grid: Grid, t: float
) -> None:
    """A result that a call on the stack is still working out is a question mark."""
    theme, squares = canvas.theme, _Squares(area, axes, stretch=1.5)
    current = grid.trail[-1] if grid.trail else None
    waiting = set(grid.trail)
    for row in range(len(axes.rows)):
        for column in range(len(axes.columns)):
            square = row, column
            box, text = inset(squares[square], min(3, squares.size.height() / 12)), ""
            if square in grid.texts:
                text = grid.texts[square]
            elif square in waiting:
                text = "?"
            size = min(36, box.height() * 0.55)
            if square == current:
                canvas.cell(box, text, Tone.LOOKING, size)
            elif square in grid.texts:
                is_used = square in grid.used
                fill = theme.done if is_used else theme.tint(theme.done)
                canvas.box(box, fill, theme.done, 1.2)
                size = fitting_size(text, box.width() * 0.9, size, bold=True)
                if size >= SMALLEST:
                    ink = theme.card if is_used else theme.text
                    canvas.text(text, box.center(), size, ink, bold=True)
            else:
                canvas.cell(box, text, Tone.ACTIVE if text else Tone.FINISHED, size)
    _paint_axes(canvas, squares, axes, grid)
    if t < 1 and (cursor := _cursor(squares, before, grid, t)):
        canvas.box(inset(cursor, 2), None, theme.text, 2.5)


def _cursor(squares: _Squares, before: Grid, grid: Grid, t: float) -> QRectF | None:
    if not grid.trail:
        return None
    start, end = squares[(before.trail or grid.trail)[-1]], squares[grid.trail[-1]]
    return QRectF(between(start.topLeft(), end.topLeft(), t), squares.size)


def _paint_axes(canvas: Canvas, squares: _Squares, axes: Axes, grid: Grid) -> None:
    theme, whole = canvas.theme, squares.whole
    row, column = grid.trail[-1] if grid.trail else (-1, -1)
    size = 20 if squares.size.height() >= 36 else LEGIBLE

    def label(text: str, at: QPointF, is_current: bool, align: Align = Align.CENTRE) -> None:
        colour = theme.active if is_current else theme.finished
        canvas.text(text, at, size, colour, bold=is_current, align=align)

    widest = max(text_width(text, size) for text in axes.columns) + 6
    for place in range(0, len(axes.columns), math.ceil(widest / squares.size.width())):
        at = QPointF(squares[0, place].center().x(), whole.top() - 15)
        label(axes.columns[place], at, place == column)
    for place in range(0, len(axes.rows), math.ceil(size / squares.size.height())):
        at = QPointF(whole.left() - 10, squares[place, 0].center().y())
        label(axes.rows[place], at, place == row and len(axes.rows) > 1, Align.RIGHT)
    at = QPointF(whole.left() - squares.left, whole.center().y())
    canvas.text(axes.row_name, at, 20, bold=True, align=Align.LEFT)
    if len(axes.rows) > 1:
        canvas.text(axes.column_name, QPointF(whole.center().x(), whole.top() - 43), 20, bold=True)
    else:
        at = whole.topLeft() - QPointF(10, 15)
        canvas.text(axes.column_name, at, size, theme.finished, align=Align.RIGHT)
