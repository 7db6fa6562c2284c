"""A game of tic-tac-toe: the board, and beside it the players and their moves."""

from PySide6.QtCore import QPointF, QRectF

from recursion_core.games.live import Move
from recursion_core.games.tictactoe.board import (
    BLANK,
    SQUARES,
    mark_at,
    square_name,
    write_board,
)
from recursion_core.games.tictactoe.game_demo import GameDemo
from recursion_core.tracing import Snapshot
from recursion_desktop.drawing.canvas import Canvas, centred, inset
from recursion_desktop.drawing.stage import GoTo, Stage
from recursion_desktop.drawing.text import LEGIBLE, fitting_size
from recursion_desktop.stages.game_trees.grid import describe_square, paint_grid, square_rect

_GAP = 28
_BUTTONS_HEIGHT = 176
_HEADING = 58


def _parts(area: QRectF) -> tuple[QRectF, QRectF]:
    """The board and the panel beside it, centred together."""
    room = inset(area, 18)
    panel = min(max(270, room.height() * 0.6), room.width() * 0.48)
    side = max(3, min(room.height(), room.width() - panel - _GAP))
    both = centred(room.center(), side + _GAP + panel, room.height())
    board = QRectF(both.left(), both.center().y() - side / 2, side, side)
    return board, QRectF(board.right() + _GAP, both.top(), panel, both.height())


def board_area(area: QRectF) -> QRectF:
    return _parts(area)[0]


def buttons_area(area: QRectF) -> QRectF:
    panel = _parts(area)[1]
    return panel.adjusted(0, max(panel.height() * 0.6, panel.height() - _BUTTONS_HEIGHT), 0, 0)


class GameStage(Stage[GameDemo]):
    name = "board"
    shows_code = False

    def describe(self, now: Snapshot) -> str:
        position = self.demo.positions[self.demo.played(now)]
        return f"Tic-tac-toe: {write_board(position)}. {self.demo.verdict(position).text}"

    def paint(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        demo, played = self.demo, self.demo.played(now)
        position, (board, panel) = demo.positions[played], _parts(area)
        paint_grid(canvas, board, position, demo.moves[played - 1] if played else None, t)
        for square in SQUARES:
            rect = square_rect(board, square)
            if mark_at(position, square) == BLANK:
                size = max(LEGIBLE, rect.width() * 0.12)
                canvas.text(
                    str(square), rect.topLeft() + QPointF(size, size), size, canvas.theme.finished
                )
            canvas.spot(rect, Move(square), describe_square(position, square))
        panel.setBottom(buttons_area(area).top())
        for side in (0, 1):
            column = QRectF(
                panel.left() + side * panel.width() / 2,
                panel.top(),
                panel.width() / 2,
                panel.height(),
            )
            self._paint_player(canvas, inset(column, 3, 0), side, played)

    def _paint_player(self, canvas: Canvas, column: QRectF, side: int, played: int) -> None:
        demo, theme, width = self.demo, canvas.theme, column.width() - 8
        to_move = played % 2 == side and bool(demo.legal(demo.positions[played]))
        head = QRectF(column.left(), column.top(), column.width(), _HEADING)
        if to_move:
            canvas.box(head, theme.tint(theme.active), theme.active, 2.5)
        else:
            canvas.box(head, theme.window, theme.border)
        title = demo.sides[side] + " to move" * to_move
        size = fitting_size(title, width, 20, bold=True)
        canvas.text(title, head.center() - QPointF(0, 11), size, bold=True)
        player = demo.player_titles()[demo.options.players[side]]
        canvas.text(player, head.center() + QPointF(0, 13), LEGIBLE, theme.finished, width=width)

        pitch = min(44.0, max(14.0, (column.height() - _HEADING - 12) / 5))
        most = min(22, pitch, max(LEGIBLE, width / 8.5))
        size = fitting_size("bottom middle", width, most, bold=True)
        for row, number in enumerate(range(side + 1, played + 1, 2)):
            at = QPointF(column.center().x(), head.bottom() + 6 + (row + 0.5) * pitch)
            name = square_name(demo.moves[number - 1]).removeprefix("the ")
            canvas.text(name, at, size, bold=number == played)
            canvas.spot(centred(at, width, pitch), GoTo(number), f"Go back to move {number}")
