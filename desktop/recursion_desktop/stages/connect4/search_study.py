"""The position under study: its large board, and how the evaluation arrives at its number."""

from PySide6.QtCore import QLineF, QPointF, QRectF

from recursion_core.games.connect4.evaluation import Assets, explain
from recursion_core.games.connect4.position import Cell, cells_of, has_won
from recursion_core.games.connect4.search_demo import Connect4SearchDemo
from recursion_core.games.search_tree import Node, written
from recursion_core.tracing import Event, Snapshot
from recursion_desktop.drawing.canvas import Align, Canvas
from recursion_desktop.drawing.fitting import SQUEEZED, squeezed
from recursion_desktop.drawing.text import LEGIBLE, fitting_size
from recursion_desktop.stages.connect4.board import Board, paint_board, paint_ghosts

_LEAST_NOTES = 60  # In less, hardly a word would fit.
_SUM_WIDTH = 9.8  # The least for the table of an estimate, in sizes of its text.


class Study:
    def __init__(self, demo: Connect4SearchDemo, now: Snapshot) -> None:
        self.demo, self.now = demo, now
        self.node: Node = demo.tree.current(now)
        if now.event is Event.END and not now.has_call:
            self.node = demo.tree.best_line(now.index)[-1]
        elif now.kind == "update" and not now.asked:  # A leaf's sum stays in view as it comes up.
            child = demo.tree.taken(self.node, now.index)[-1]
            self.node = child if child.ending == "leaf" else self.node
        self.is_scored = self.node.ending == "leaf" and self.node.last <= now.index
        self.is_estimated = self.is_scored and bool(demo.game.moves(self.node.position))

    def _sides(self) -> list[tuple[str, Assets]]:
        """The player whom the value is for, then the other."""
        names = self.demo.players[::-1] if self.node.is_alices else self.demo.players
        sides = list(zip(names, explain(self.node.position), strict=True))
        return sides[::-1] if self.node.is_alices and not self.demo.options.negamax else sides

    def paint_board(self, canvas: Canvas, area: QRectF, t: float) -> None:
        """The moves from the root are only thought of, and the last of them fades in."""
        board, path, start = Board.fitted(area), self.node.path, self.demo.game.start
        shown = (len(path) - 1 + t) / len(path) if path and self.now.kind == "call" else 1
        paint_board(canvas, board, start)
        if self.is_estimated:
            for assets in explain(self.node.position):
                for line in (*assets.twos, *assets.threes):
                    _paint_line(canvas, board, cells_of(line), line in assets.threes)
        paint_ghosts(canvas, board, start, path, shown)

    def paint_notes(self, canvas: Canvas, area: QRectF) -> None:
        size = max(LEGIBLE, min(22, area.height() / 8, area.width() / 14))
        if area.width() < _LEAST_NOTES:
            return
        if not self.is_estimated:
            canvas.paragraph(
                self.notes(), area, max(size, min(28, area.height() / 8, area.width() / 10))
            )
        elif area.width() >= _SUM_WIDTH * SQUEEZED:
            self._paint_sum(canvas, area, min(size, area.width() / _SUM_WIDTH))
        else:
            (first, mine), (second, theirs) = self._sides()
            total = written(mine.points - theirs.points)
            text = f"{first} {mine.points}\n− {second} {theirs.points}\n= {total}"
            canvas.paragraph(text, area, fitting_size(f"− {second} 00", area.width(), size))

    def notes(self) -> str:
        node, players = self.node, self.demo.players
        moves = f"After {', '.join(map(str, node.path))}" if node.path else "At the root"
        if self.is_estimated:
            (first, mine), (second, theirs) = self._sides()
            return f"{moves}\n{first} has {mine.points} points and {second} has {theirs.points}"
        if self.is_scored and has_won(node.position):
            return f"{moves}\n{players[node.is_alices]} has four in a row"
        if self.is_scored:
            return f"{moves}\nThe board is full: a draw, worth 0"
        left = self.demo.depth - len(node.path)
        return f"{moves}\n{players[not node.is_alices]} to move\nDepth left: {left}"

    def _paint_sum(self, canvas: Canvas, area: QRectF, size: float) -> None:
        theme, pitch = canvas.theme, min(size * 1.5, area.height() / 5.4)
        size = min(size, pitch)
        (first, mine), (second, theirs) = self._sides()
        right = min(area.right(), area.left() + size * 16)
        step = max(size * 3.1, (right - area.left()) * 0.24)
        columns = right - step * 1.45, right - step * 0.5
        y = area.center().y() - pitch * 2.1
        for x, name in zip(columns, (first, second), strict=True):
            canvas.text(name, QPointF(x, y), size, bold=True)
        for (name, count, points), (_, other, _) in zip(mine.terms, theirs.terms, strict=True):
            y += pitch
            room = right - area.left() - step * 1.85
            label = (
                name if room > size * 6.3 else name.removeprefix("Open ").split()[0].capitalize()
            )
            canvas.text(label, QPointF(area.left(), y), size, align=Align.LEFT)
            for x, number in zip(columns, (count, other), strict=True):
                colour = theme.text if number else theme.finished
                canvas.text(f"{number}×{points}", QPointF(x, y), size, colour)
        y += pitch * 0.6
        canvas.line(QPointF(area.left(), y), QPointF(right, y), theme.line, 1)
        total = f"{mine.points} − {theirs.points} = {written(mine.points - theirs.points)}"
        at = QPointF(area.left(), y + pitch * 0.65)
        text, fitted = squeezed([f"{total} for {first}", total], area.width(), size, bold=True)
        canvas.text(text, at, fitted, bold=True, align=Align.LEFT)


def _paint_line(canvas: Canvas, board: Board, cells: tuple[Cell, ...], has_three: bool) -> None:
    """An open line, from end to end. One with three discs is drawn heavier."""
    (column, row), (last_column, _) = cells[0], cells[-1]
    # Lines that share cells run side by side, so that they can be counted.
    lane = QPointF(row - 2, 0) if column == last_column else QPointF(0, column - 2.5)
    start, end = (board.centre(*cell) + lane * board.cell * 0.2 for cell in (cells[0], cells[-1]))
    width = board.cell * (0.12 if has_three else 0.045)
    for colour, wider in ((canvas.theme.card, 1.6), (canvas.theme.text, 0)):
        canvas.lines([QLineF(start, end)], colour, width + wider)
    for at in (start, end):
        canvas.disc(at, width / 2 + board.cell * 0.05, canvas.theme.text)
