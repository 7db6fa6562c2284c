"""The Connect 4 board at any size. Red's discs bear a diamond and Yellow's a ring."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainterPath

from recursion_core.games.connect4.position import (
    BOARD,
    COLUMNS,
    FIRST,
    HEIGHT,
    ROWS,
    WIDTH,
    Cell,
    Position,
    bit,
    bitboards,
    cells_of,
    landing_row,
    player_to_move,
    winning_fours,
)
from recursion_core.tracing import Tone
from recursion_desktop.drawing.canvas import Canvas, between, centred, inset
from recursion_desktop.drawing.text import LEGIBLE
from recursion_desktop.theme import blend

# The pieces are things, not meanings, so they keep their colours, and their names, in every theme.
_FRAME = QColor("#2B4470")
_DISCS = QColor("#DB2440"), QColor("#FFDF4A")
_EDGES = QColor("#8A0F24"), QColor("#6B5200")
_WHITE = QColor("#FFFFFF")

# In cells.
_RADIUS = 0.41
_RIM = 0.12
_FOOT = 0.42  # Holds the column numbers.

_LANDS_AT = 0.78  # Of a drop's time. The rest is its bounce.
_CELLS = tuple((cell, bit(*cell)) for cell in cells_of(BOARD))


@dataclass(frozen=True)
class Board:
    """Where a large board stands."""

    frame: QRectF
    cell: float  # The distance between neighbouring holes.

    @classmethod
    def fitted(cls, area: QRectF, headroom: float = 0) -> "Board":
        """As large as fits, centred, leaving `headroom` cells free above it."""
        across, down = WIDTH + 2 * _RIM, HEIGHT + 2 * _RIM + headroom
        cell = min(
            area.width() / across,
            area.height() / (down + _FOOT),
            (area.height() - LEGIBLE * 1.2) / down,
        )
        cell = max(cell, 1)
        whole = centred(area.center(), across * cell, down * cell + _foot(cell))
        return cls(whole.adjusted(0, headroom * cell, 0, 0), cell)

    @property
    def radius(self) -> float:
        return self.cell * _RADIUS

    def centre(self, column: int, row: float) -> QPointF:
        """Rows above the sixth are in the air over the board."""
        steps = QPointF(column - 0.5 + _RIM, HEIGHT - row + 0.5 + _RIM)
        return self.frame.topLeft() + steps * self.cell

    def column(self, column: int) -> QRectF:
        left = self.centre(column, 1).x() - self.cell / 2
        return QRectF(left, self.frame.top(), self.cell, self.frame.height())


def _foot(cell: float) -> float:
    return max(cell * _FOOT, LEGIBLE * 1.2)


def _discs(position: Position) -> list[tuple[Cell, int]]:
    mover, opponent = bitboards(position)
    player, either = player_to_move(position), mover | opponent
    return [(cell, player if mover & at else 1 - player) for cell, at in _CELLS if either & at]


def top_cell(position: Position, column: int) -> Cell:
    """The last disc dropped in a column."""
    return column, (landing_row(position, column) or HEIGHT + 1) - 1


def side_colours(player: int) -> tuple[QColor, QColor]:
    """A fill and an outline."""
    return _DISCS[player], _EDGES[player]


def paint_disc(canvas: Canvas, at: QPointF, radius: float, player: int) -> None:
    fill, edge = side_colours(player)
    # Rings are made of filled discs, which Qt paints much faster than wide outlines.
    canvas.disc(at, radius, edge)
    canvas.disc(at, radius - max(0.8, radius * 0.06), fill)
    if player == FIRST:
        x, y, reach = at.x(), at.y(), radius * 0.42
        corners = (x, y - reach), (x + reach, y), (x, y + reach), (x - reach, y)
        canvas.shape([QPointF(*corner) for corner in corners], _WHITE)
    else:
        canvas.disc(at, radius * 0.53, edge)
        canvas.disc(at, radius * 0.38, fill)


def paint_board(
    canvas: Canvas,
    board: Board,
    position: Position,
    last: int | None = None,
    t: float = 1,
    highlights: Mapping[Cell, Tone] | None = None,
) -> None:
    """`last` is the column just played: its disc falls while `t` < 1, and is then marked."""
    newest = top_cell(position, last) if last else None
    falling = newest if t < 1 else None
    fours = [] if falling else winning_fours(position)
    discs = {cell: player for cell, player in _discs(position) if cell != falling}

    canvas.box(board.frame, _FRAME, radius=board.cell * 0.24)
    for cell, _ in _CELLS:
        if cell in discs:
            paint_disc(canvas, board.centre(*cell), board.radius, discs[cell])
        else:
            canvas.disc(board.centre(*cell), board.radius, canvas.theme.card)
    if falling:
        _paint_falling(canvas, board, falling, 1 - player_to_move(position), t)
    elif newest and not fours:
        _paint_corners(canvas, board, newest)
    for four in fours:
        _paint_four(canvas, board, four)
    for cell, tone in (highlights or {}).items():
        _paint_highlight(canvas, board, cell, tone)

    y = board.frame.bottom() - (_foot(board.cell) + board.cell * _RIM) / 2 - board.cell * 0.03
    size = max(min(LEGIBLE, board.cell * 0.8), board.cell * 0.32)
    for column in COLUMNS:
        canvas.text(str(column), QPointF(board.centre(column, 1).x(), y), size, _WHITE, bold=True)


def _height_left(t: float) -> float:
    """How much of its drop a disc has still to fall. The glide's easing gives way to gravity."""
    time = math.sqrt(t / 2) if t < 0.5 else 1 - math.sqrt((1 - t) / 2)
    if time < _LANDS_AT:
        return 1 - (time / _LANDS_AT) ** 2
    return 0.035 * math.sin(math.pi * (time - _LANDS_AT) / (1 - _LANDS_AT))


def _paint_falling(canvas: Canvas, board: Board, cell: Cell, player: int, t: float) -> None:
    column, row = cell
    at = board.centre(column, row + (HEIGHT + 1 - row) * _height_left(t))
    paint_disc(canvas, at, board.radius, player)
    front = QPainterPath()  # The column is painted again, so that the disc passes behind it.
    strip = inset(board.column(column), board.cell * 0.06, 0)
    strip.setBottom(board.centre(column, 0.5).y())
    front.addRect(strip)
    for hole in ROWS:
        front.addEllipse(board.centre(column, hole), board.radius, board.radius)
    canvas.painter.fillPath(front, _FRAME)


def _paint_corners(canvas: Canvas, board: Board, cell: Cell) -> None:
    centre, reach, arm = board.centre(*cell), board.cell * 0.46, board.cell * 0.17
    for x, y in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
        corner = centre + QPointF(x, y) * reach
        points = [corner - QPointF(x * arm, 0), corner, corner - QPointF(0, y * arm)]
        canvas.shape(points, None, _WHITE, max(1.5, board.cell * 0.05))


def _paint_four(canvas: Canvas, board: Board, four: tuple[Cell, ...]) -> None:
    """A loop drawn round the four, as in a word search."""
    start, end = board.centre(*four[0]), board.centre(*four[-1])
    way, radius = end - start, board.cell * 0.5
    loop = centred(QPointF(), math.hypot(way.x(), way.y()) + 2 * radius, 2 * radius)
    canvas.painter.save()
    canvas.painter.translate(between(start, end, 0.5))
    canvas.painter.rotate(math.degrees(math.atan2(way.y(), way.x())))
    for colour, width in ((_FRAME.darker(300), 0.18), (_WHITE, 0.09)):
        canvas.box(loop, None, colour, board.cell * width, radius=radius)
    canvas.painter.restore()


def _paint_highlight(canvas: Canvas, board: Board, cell: Cell, tone: Tone) -> None:
    square = centred(board.centre(*cell), board.cell * 0.92, board.cell * 0.92)
    for colour, width in ((canvas.theme.card, 0.13), (canvas.theme.colour(tone), 0.08)):
        canvas.box(square, None, colour, board.cell * width, radius=board.cell * 0.2)


def paint_tiny_board(
    canvas: Canvas, rect: QRectF, position: Position, last: int | None = None
) -> None:
    """For a node of a tree: on a pale ground, Red is solid and Yellow is a ring.

    The rectangle should be 7 wide to 6 high. The disc on top of column `last` is boxed.
    """
    theme, size = canvas.theme, min(rect.width() / WIDTH, rect.height() / HEIGHT)
    ground = centred(rect.center(), size * WIDTH, size * HEIGHT)
    origin = ground.bottomLeft() + QPointF(-size / 2, size / 2)
    canvas.box(ground, blend(theme.card, theme.line, 0.16), radius=size * 0.4)

    def centre(cell: Cell) -> QPointF:
        return origin + QPointF(cell[0], -cell[1]) * size

    if size >= 5:
        for column in COLUMNS[:-1]:
            top, bottom = (origin + QPointF(column + 0.5, -row) * size for row in (6.5, 0.5))
            canvas.line(top, bottom, theme.card, 1)
    for cell, player in _discs(position):
        if size >= 14:
            paint_disc(canvas, centre(cell), size * 0.45, player)
        elif player == FIRST:
            canvas.disc(centre(cell), size * 0.46, _DISCS[player])
        else:
            canvas.disc(centre(cell), size * 0.4, *side_colours(player), size * 0.13)
            canvas.disc(centre(cell), size * 0.13, _EDGES[player])
    if last:
        square = centred(centre(top_cell(position, last)), size * 1.1, size * 1.1)
        canvas.box(square, None, theme.text, max(1, size * 0.12), radius=size * 0.15)
