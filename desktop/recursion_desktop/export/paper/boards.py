"""The board of each game, with its coordinates."""

from PySide6.QtCore import QPointF, QRectF

from recursion_core.classics.go import COLUMNS
from recursion_core.tasks.task import Board
from recursion_desktop.drawing.canvas import Canvas, centred
from recursion_desktop.export.paper.boxes import Box
from recursion_desktop.stages.queens.chessboard import Chessboard

_PITCHES = {"queens": 24, "go": 19, "connect4": 28}
_MARGIN, _TITLE = 16, 20
_TINY = 13  # A square of tic-tac-toe, in a tree.


def board_box(board: Board, key: bool) -> Box:
    if board.game == "tictactoe":
        return Box(3 * _TINY, 3 * _TINY, lambda canvas: _paint_tictactoe(canvas, board))
    pitch, top = _PITCHES[board.game], _TITLE * bool(board.title)
    grid = QRectF(_MARGIN, top, pitch * len(board.rows[0]), pitch * len(board.rows))

    def draw(canvas: Canvas) -> None:
        canvas.text(board.title, QPointF(grid.center().x(), 8), 12)
        _paint_grid(canvas, board, grid, pitch)
        theme = canvas.theme
        for row, marks in enumerate(board.answer if key and board.answer else board.rows):
            for col, mark in enumerate(marks):
                at = grid.topLeft() + QPointF(col + 0.5, row + 0.5) * pitch
                if mark == "Q":
                    Chessboard(canvas, len(marks), grid).queen(at, theme.text, 0.9)
                elif mark != ".":
                    fill = theme.text if mark == "X" else theme.card
                    canvas.disc(at, pitch * 0.4, fill, theme.text, 1.2)

    return Box(grid.right() + 4, grid.bottom() + _MARGIN, draw)


def _paint_grid(canvas: Canvas, board: Board, grid: QRectF, pitch: float) -> None:
    theme, rows, cols = canvas.theme, range(len(board.rows)), range(len(board.rows[0]))
    across, down = {
        "queens": (list(map(str, cols)), list(map(str, rows))),
        "go": (list(COLUMNS[: len(cols)]), [str(len(rows) - row) for row in rows]),
        "connect4": ([str(col + 1) for col in cols], []),
    }[board.game]
    for col, name in enumerate(across):
        canvas.text(name, QPointF(grid.left() + (col + 0.5) * pitch, grid.bottom() + 8), 11)
    for row, name in enumerate(down):
        canvas.text(name, QPointF(grid.left() - 8, grid.top() + (row + 0.5) * pitch), 11)
    between = board.game == "go"  # Its stones stand where lines cross.
    offset = 0 if between else 0.5
    for row in rows[between:]:
        for col in cols[between:]:
            centre = grid.topLeft() + QPointF(col + offset, row + offset) * pitch
            is_dark = board.game == "queens" and (row + col) % 2
            fill = theme.tint(theme.text, 0.1) if is_dark else None
            canvas.box(centred(centre, pitch, pitch), fill, theme.border, 0.6, radius=0)


def _paint_tictactoe(canvas: Canvas, board: Board) -> None:
    for row, marks in enumerate(board.rows):
        for col, mark in enumerate(marks):
            square = QRectF(col * _TINY, row * _TINY, _TINY, _TINY)
            canvas.box(square, canvas.theme.card, canvas.theme.border, 0.6, radius=0)
            canvas.text(mark.strip("."), square.center(), 11, bold=True)
