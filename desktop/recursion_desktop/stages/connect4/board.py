"""The Connect 4 board at any size. Red's discs bear a diamond and Yellow's a ring."""

import math
from collections.abc import Sequence
from functools import partial

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainterPath

from recursion_core.games.connect4.position import (
    BOARD,
    COLUMNS,
    FIRST,
    HEIGHT,
    ROWS,
    WIDTH,
    Bitboard,
    Cell,
    Position,
    bit,
    bitboards,
    cells_of,
    landing_row,
    play,
    player_to_move,
    winning_fours,
)
from recursion_desktop.drawing.canvas import Canvas, between, centred, inset
from recursion_desktop.drawing.stamps import stamp
from recursion_desktop.drawing.text import LEGIBLE, SMALLEST
from recursion_desktop.drawing.theme import blend

# The pieces are things, not meanings, so they keep their colours, and their names, in every theme.
_FRAME = QColor("#2B4470")
_DISCS = QColor("#DB2440"), QColor("#FFDF4A")
_EDGES = QColor("#FFC2CB"), QColor("#6B5200")  # Without colour, Red is as dark as the frame.
_WHITE = QColor("#FFFFFF")
_GHOSTS = 0.36, 0.6  # How much of its colour a disc has when it is only thought of.

# In cells.
_RADIUS = 0.41
_RIM = 0.12
_FOOT = 0.42  # Holds the column numbers.

_OVERLAP = 0.8  # A disc is this much wider than its hole, so that no light shows round it.
_LANDS_AT = 0.78  # Of a drop's time. The rest is its bounce.
_CELLS = tuple((cell, bit(*cell)) for cell in cells_of(BOARD))


class Board(Struct, frozen=True):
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


def _discs(position: Position, without: Cell | None = None) -> tuple[Bitboard, Bitboard]:
    """Red's, then Yellow's. `without` is the cell of the last move."""
    mover, opponent = bitboards(position)
    opponent ^= bit(*without) if without else 0
    return (mover, opponent) if player_to_move(position) == FIRST else (opponent, mover)


def _cells(discs: tuple[Bitboard, Bitboard]) -> list[tuple[Cell, int]]:
    """Each disc's cell and player."""
    return [(cell, side) for side in (0, 1) for cell, at in _CELLS if discs[side] & at]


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


def stamp_disc(canvas: Canvas, at: QPointF, radius: float, player: int) -> None:
    """Quicker than `paint_disc` for a disc at rest, but up to half a pixel out of place."""

    def paint(canvas: Canvas, rect: QRectF) -> None:
        paint_disc(canvas, rect.center(), radius, player)

    stamp(canvas, centred(at, 2 * radius, 2 * radius), ("connect 4 disc", player), paint)


def paint_board(
    canvas: Canvas, board: Board, position: Position, last: int | None = None, t: float = 1
) -> None:
    """`last` is the column just played: its disc falls while `t` < 1, and is then marked."""
    newest = top_cell(position, last) if last else None
    falling = newest if t < 1 else None
    fours = [] if falling else winning_fours(position)

    stamp(canvas, board.frame, "connect 4 frame", partial(_paint_frame, cell=board.cell))
    for cell, player in _cells(_discs(position, without=falling)):
        stamp_disc(canvas, board.centre(*cell), board.radius + _OVERLAP, player)
    if falling:
        _paint_falling(canvas, board, falling, 1 - player_to_move(position), t)
    elif newest and not fours:
        _paint_corners(canvas, board, newest)
    for four in fours:
        paint_four(canvas, board, four)

    y = board.frame.bottom() - (_foot(board.cell) + board.cell * _RIM) / 2 - board.cell * 0.03
    size = max(min(LEGIBLE, board.cell * 1.1), board.cell * 0.32)
    for column in COLUMNS if size >= SMALLEST else ():
        canvas.text(str(column), QPointF(board.centre(column, 1).x(), y), size, _WHITE, bold=True)


def _paint_frame(canvas: Canvas, frame: QRectF, cell: float) -> None:
    board = Board(frame, cell)
    canvas.box(frame, _FRAME, radius=cell * 0.24)
    for hole, _ in _CELLS:
        canvas.disc(board.centre(*hole), board.radius, canvas.theme.card)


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


def paint_four(canvas: Canvas, board: Board, four: tuple[Cell, ...], dashed: bool = False) -> None:
    """A loop drawn round the four, as in a word search. It is dashed for a threat."""
    start, end = board.centre(*four[0]), board.centre(*four[-1])
    way, radius = end - start, board.cell * 0.5
    loop = centred(QPointF(), math.hypot(way.x(), way.y()) + 2 * radius, 2 * radius)
    canvas.painter.save()
    canvas.painter.translate(between(start, end, 0.5))
    canvas.painter.rotate(math.degrees(math.atan2(way.y(), way.x())))
    canvas.box(loop, None, _FRAME.darker(300), board.cell * 0.18, radius=radius)
    canvas.box(loop, None, _WHITE, board.cell * 0.09, radius=radius, dashed=dashed)
    canvas.painter.restore()


def paint_ghosts(
    canvas: Canvas, board: Board, position: Position, line: Sequence[int], t: float = 1
) -> None:
    """Moves that are only thought of, pale and numbered. While `t` < 1 they appear in turn."""
    for order, column in enumerate(line, start=1):
        player, position = player_to_move(position), play(position, column)
        at, (fill, edge) = board.centre(*top_cell(position, column)), side_colours(player)
        rim, width = fill if player == FIRST else edge, board.radius * 0.14
        with canvas.faded(min(1, max(0, t * len(line) - order + 1))):
            canvas.disc(at, board.radius + _OVERLAP, blend(_WHITE, fill, _GHOSTS[player]))
            canvas.disc(at, board.radius - width / 2, None, rim, width, dashed=True)
            if (size := max(board.radius * 1.15, min(LEGIBLE, board.cell * 0.8))) >= SMALLEST:
                canvas.text(str(order), at, size, _FRAME.darker(300), bold=True)
    for four in winning_fours(position) if t == 1 else ():
        paint_four(canvas, board, four)


def paint_tiny_board(
    canvas: Canvas, rect: QRectF, position: Position, last: int | None = None
) -> None:
    """For a node of a tree: on a pale ground, Red is solid and Yellow is a ring.

    The rectangle must be 7 wide to 6 high. The disc on top of column `last` is boxed.
    """
    newest = top_cell(position, last) if last else None
    older = _discs(position, without=newest)  # The same for all its siblings.
    stamp(canvas, rect, ("tiny connect 4", older), partial(_paint_tiny_discs, discs=older))
    if newest:
        size = rect.width() / WIDTH
        at = _tiny_centre(rect, newest)
        _paint_tiny_disc(canvas, at, size, 1 - player_to_move(position))
        square = centred(at, size * 1.1, size * 1.1)
        canvas.box(square, None, canvas.theme.text, max(1, size * 0.12), radius=0)


def _tiny_centre(rect: QRectF, cell: Cell) -> QPointF:
    return rect.bottomLeft() + QPointF(cell[0] - 0.5, 0.5 - cell[1]) * (rect.width() / WIDTH)


def _paint_tiny_discs(canvas: Canvas, rect: QRectF, discs: tuple[Bitboard, Bitboard]) -> None:
    stamp(canvas, rect, "tiny connect 4 ground", _paint_tiny_ground)
    for cell, player in _cells(discs):
        _paint_tiny_disc(canvas, _tiny_centre(rect, cell), rect.width() / WIDTH, player)


def _paint_tiny_ground(canvas: Canvas, rect: QRectF) -> None:
    theme, size = canvas.theme, rect.width() / WIDTH
    canvas.box(rect, blend(theme.card, theme.line, 0.16), radius=size * 0.4)
    if size >= 5:
        for x in (rect.left() + column * size for column in COLUMNS[:-1]):
            canvas.line(QPointF(x, rect.top()), QPointF(x, rect.bottom()), theme.card, 1)


def _paint_tiny_disc(canvas: Canvas, at: QPointF, size: float, player: int) -> None:
    fill, edge = side_colours(player)
    if size >= 14:
        paint_disc(canvas, at, size * 0.45, player)
    elif player == FIRST:
        canvas.disc(at, size * 0.46, fill)
    else:
        for radius, colour in ((0.46, edge), (0.34, fill), (0.13, edge)):
            canvas.disc(at, size * radius, colour)
