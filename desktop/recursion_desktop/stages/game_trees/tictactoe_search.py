"""The game tree of tic-tac-toe, with a board in each node."""

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF

from recursion_core.games.search_tree import Node
from recursion_core.games.tictactoe.board import SQUARES, write_board
from recursion_core.games.tictactoe.search_demo import TicTacToeSearchDemo
from recursion_core.tracing import Snapshot
from recursion_desktop.drawing.canvas import Canvas, between, centred, inset
from recursion_desktop.drawing.fitting import squeezed
from recursion_desktop.drawing.game_tree import MARGINS, GameTreeStage
from recursion_desktop.drawing.text import LEGIBLE
from recursion_desktop.stages.game_trees.grid import (
    describe_square,
    paint_grid,
    paint_small_grid,
    square_rect,
    strike_through,
)


class Square(Struct, frozen=True):
    """The key of a square of the position being set up."""

    number: int


class BoardTreeStage(GameTreeStage[TicTacToeSearchDemo]):
    """The first step shows the position large. It then shrinks to become the root."""

    name = "game tree"
    picture_shape = 1.0

    def paint_picture(self, canvas: Canvas, rect: QRectF, node: Node, searched: bool) -> None:
        paint_small_grid(canvas, rect, node.position, node.path[-1] if node.path else None)
        if searched:
            strike_through(canvas, rect, node.position)

    def describe(self, now: Snapshot) -> str:
        start = f"Tic-tac-toe from {write_board(self.demo.game.start)}."
        return f"{start} {super().describe(now)}" if now.index else start

    def paint(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        side = 0.76 * min(area.width(), area.height())
        large = centred(area.center(), side, side)
        if now.index == 0:
            self._paint_start(canvas, large)
            return
        shrinking = now.index == 1 and t < 1
        with canvas.faded(t**4 if shrinking else 1):
            boxes = self.paint_tree(canvas, inset(area, *MARGINS), now, t)
        if shrinking:
            root = boxes[self.tree.root]
            side += (root.width() * 0.8 - side) * t
            board = centred(between(large.center(), root.center(), t), side, side)
            with canvas.faded(1 - t**4):
                paint_grid(canvas, board, self.demo.game.start)

    def _paint_start(self, canvas: Canvas, board: QRectF) -> None:
        position = self.selected  # While it can be changed. It need not be a legal one.
        if not isinstance(position, int):
            paint_grid(canvas, board, self.demo.game.start)
            return
        paint_grid(canvas, board, position)
        for square in SQUARES:
            tip = describe_square(position, square)
            canvas.spot(square_rect(board, square), Square(square), tip)
        at = QPointF(board.center().x(), board.bottom() + board.height() * 0.08)
        hints = "Click a square to turn it to X, to O or back.", "Click a square to change it."
        hint, size = squeezed(hints, canvas.visible.width() - 16, LEGIBLE, LEGIBLE)
        canvas.text(hint, at, size, canvas.theme.finished)
