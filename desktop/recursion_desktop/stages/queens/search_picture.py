"""One step of the search, painted on a chessboard from the squares up."""

import math

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from recursion_core.queens.board import Square
from recursion_core.queens.demo import QueensDemo
from recursion_core.queens.rules import attackers, conflicts, guarded_squares
from recursion_core.tracing import Snapshot
from recursion_desktop.drawing.canvas import Align, Canvas, between, centred, inset
from recursion_desktop.drawing.stamps import stamp
from recursion_desktop.drawing.text import LEGIBLE, SMALLEST, text_width
from recursion_desktop.drawing.theme import blend
from recursion_desktop.stages.queens.chessboard import Chessboard

KEY_PITCH = 44
_SHADE = 0.15  # How strongly a guarded square is coloured.
_SMALL = 0.62  # The size of a queen that is only being tried, or has been lifted.
_WAYS = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1) if down or across]


class SearchPicture:
    def __init__(self, board: Chessboard, demo: QueensDemo, now: Snapshot, t: float) -> None:
        self.board, self.canvas, self.theme = board, board.canvas, board.canvas.theme
        self.given, self.now, self.t = demo.given, now, t
        self.position = demo.position(now)
        self.queens, self.square = self.position.queens, self.position.square
        self.conflicts = conflicts(self.queens)
        self.solved = len(self.queens) == board.size and not self.conflicts
        # The queen that is landing or lifting. The others stand still.
        self.moving = self.square if now.kind in ("place", "remove") else None
        self.still = [queen for queen in self.queens if queen != self.moving]
        # Finding the guarded squares is every question, so no step before one shows them.
        self.hides_guarded = bool(now.asked or now.predicting) and not demo.placing
        self.presence = t if now.kind == "place" else 1 - t
        self.line_width = min(5.0, max(2.0, board.pitch * 0.06))

    def paint(self) -> None:
        self.board.paint()
        self._shade_guarded()
        with self.canvas.faded(0.25 if self.solved else 1):  # A solution should stand out.
            self._mark_tries()
        self._outline_column()
        self._draw_lines()
        self._draw_queens()
        self._label_edges()
        for square in self.board.squares():
            self.canvas.spot(self.board.square(square), square, self._tip(square))
        if (col := self.position.column) is not None:
            # Predict rings a key's last spot, and rings of a whole square would run together.
            for square in ((row, col) for row in range(self.board.size)):
                rect = inset(self.board.square(square), min(7, self.board.pitch * 0.15))
                self.canvas.spot(rect, square, self._tip(square))

    def _shade_guarded(self) -> None:
        board, size = self.board, self.board.size
        self.guarded: set[Square] = set()
        if self.solved and not (self.moving and self.t < 1):
            with self.canvas.faded(0.22):
                board.shade(self.queens, self.theme.done)
            return
        if self.hides_guarded:
            return
        self.guarded = guarded_squares(size, self.still)
        changing = guarded_squares(size, [self.moving] if self.moving else []) - self.guarded
        marked = {*self.queens, *self.position.refused, *dict(self.position.explored), self.square}
        for squares, opacity in ((self.guarded, 1), (changing, self.presence)):
            with self.canvas.faded(opacity * _SHADE):
                board.shade(squares, self.theme.conflict)
            with self.canvas.faded(opacity * 0.6):
                board.dots(squares - marked, self.theme.conflict)
        if self.now.kind == "place":
            self.guarded = self.guarded | changing

    def _mark_tries(self) -> None:
        self.board.crosses(self.position.refused - {*self.queens}, self.theme.conflict)
        for square, fruitful in self.position.explored:
            with self.canvas.faded(self.t if square == self.moving else 1):
                paint_lifted(self.board, self.board.centre(square), fruitful)

    def _outline_column(self) -> None:
        if self.position.column is None:
            return
        rect, dead_end = self.board.column(self.position.column), self.position.dead_end
        colour = self.theme.conflict if dead_end else self.theme.active
        self.canvas.box(rect, None, colour, self.line_width * 0.8, radius=3, dashed=dead_end)
        if self.now.kind == "test":
            rect = inset(centred(self._tried_at(), self.board.pitch, self.board.pitch), 1)
            self.canvas.box(rect, self.theme.looking, self.theme.text, 2, radius=3)

    def _tried_at(self) -> QPointF:
        """A try slides down from the row above."""
        assert self.square
        row, col = self.square
        above = self.board.centre((max(row - 1, 0), col))
        return between(above, self.board.centre(self.square), min(1, self.t * 2))

    def _draw_lines(self) -> None:
        board, colour, width = self.board, self.theme.conflict, self.line_width
        for one, other in self.conflicts:
            self.canvas.line(board.centre(one), board.centre(other), colour, width)
        if self.square and self.now.kind == "test" and self.t > 0.5:
            target = board.centre(self.square)
            for queen in attackers(self.square, self.queens):
                start = board.centre(queen)
                # The arrow stops at the edge of the square, clear of the queen being tried.
                squares = max(abs(queen[0] - self.square[0]), abs(queen[1] - self.square[1]))
                tip = between(start, target, (1 - 0.36 / squares) * (self.t * 2 - 1))
                self.canvas.line(start, between(tip, start, 0.1 / squares), colour, width)
                self.canvas.arrowhead(tip, start, colour, width * 3.6)
        if self.moving and self.now.kind == "place" and not (self.solved or self.hides_guarded):
            self._draw_reach(self.moving)

    def _draw_reach(self, queen: Square) -> None:
        """The eight lines that a queen guards spread out as she lands."""
        last, start = self.board.size - 1, self.board.centre(queen)
        for way in _WAYS:
            reach = min(
                last - at if step > 0 else at for at, step in zip(queen, way, strict=True) if step
            )
            end = self.board.centre((queen[0] + way[0] * reach, queen[1] + way[1] * reach))
            with self.canvas.faded(0.55):
                self.canvas.line(
                    start, between(start, end, self.t), self.theme.active, self.line_width * 0.6
                )

    def _draw_queens(self) -> None:
        board, theme = self.board, self.theme
        for queen in self.still:
            if queen in self.given:
                paint_given(board, board.centre(queen), self._colour(queen))
            else:
                board.queen(
                    board.centre(queen), self._colour(queen), 0.92, halo=bool(self.conflicts)
                )
        if self.moving and self.presence > 0:
            height = 1 - self.presence
            at = board.centre(self.moving) - QPointF(0, board.pitch * 0.45 * height)
            with self.canvas.faded(min(1, self.presence * 2)):
                board.queen(at, self._colour(self.moving), 0.92 + 0.3 * height, halo=True)
        if self.now.kind == "test":
            board.queen(self._tried_at(), theme.on_looking, _SMALL)

    def _colour(self, queen: Square) -> QColor:
        theme = self.theme
        if any(queen in pair for pair in self.conflicts):
            return theme.conflict
        usual = theme.text if queen in self.given else theme.active
        return blend(usual, theme.done, self.t if self.moving else 1) if self.solved else usual

    def _label_edges(self) -> None:
        board, theme = self.board, self.theme
        size = min(LEGIBLE + 4, max(LEGIBLE, board.pitch * 0.3), board.pitch * 0.64)
        for line in range(board.size) if size >= SMALLEST else ():
            above = QPointF(board.centre((0, line)).x(), board.rect.top() - 14)
            beside = QPointF(board.rect.left() - 8, board.centre((line, 0)).y())
            in_column = line == self.position.column
            in_row = self.square is not None and line == self.square[0]
            for at, current, align in (
                (above, in_column, Align.CENTRE),
                (beside, in_row, Align.RIGHT),
            ):
                colour = theme.active if current else theme.finished
                self.canvas.text(str(line), at, size, colour, bold=current, align=align)

        if self.position.dead_end and self.position.column is not None:
            self._tag("dead end", board.column(self.position.column).center().x(), theme.conflict)
        elif self.solved:
            self._tag("✓ solution", board.rect.center().x(), theme.done)

    def _tag(self, text: str, x: float, colour: QColor) -> None:
        rect, half = self.board.rect, text_width(text, LEGIBLE, bold=True) / 2 + 7
        x = min(max(x, rect.left() + half), rect.right() - half)
        self.canvas.tag(text, QPointF(x, rect.bottom() + 16), LEGIBLE, colour)

    def _tip(self, square: Square) -> str:
        if square in self.queens:
            return f"Queen on {square}"
        return f"{square}, guarded" if square in self.guarded else str(square)


def paint_given(board: Chessboard, at: QPointF, colour: QColor) -> None:
    """A queen placed by hand stands in a ring."""
    card = board.canvas.theme.card
    board.canvas.disc(at, board.pitch * 0.45, card, colour, max(1.2, board.pitch * 0.035))
    board.queen(at - QPointF(0, board.pitch * 0.015), colour, 0.74)


def paint_lifted(board: Chessboard, at: QPointF, fruitful: bool) -> None:
    """The shadow of a queen, with a tick if she led to a solution."""

    def paint(canvas: Canvas, square: QRectF) -> None:
        theme, alone = canvas.theme, Chessboard(canvas, 1, square)
        alone.queen(square.center(), theme.tint(theme.text, 0.48), _SMALL)
        if fruitful:
            alone.tick(square.center() + QPointF(0.3, 0.3) * alone.pitch, theme.done)

    stamp(board.canvas, centred(at, board.pitch, board.pitch), ("lifted", fruitful), paint)


def paint_key(canvas: Canvas, rect: QRectF, demo: QueensDemo, columns: int = 1) -> None:
    """What the marks on the board mean, as columns of samples."""
    by_hand, searching = demo.placing or bool(demo.given), not demo.placing
    theme, pitch = canvas.theme, KEY_PITCH
    words = ["by hand"] * by_hand + ["placed", "trying", "refused", "lifted"] * searching
    words.append("guarded")
    only = [(0, 0)]
    for place, word in enumerate(words):
        row, column = divmod(place, columns)
        top = rect.center().y() + (row - math.ceil(len(words) / columns) / 2) * pitch
        left = rect.left() + column * rect.width() / columns
        sample = Chessboard(canvas, 1, QRectF(left, top + 5, 34, 34))
        at = sample.rect.center()
        if word in ("refused", "guarded"):
            sample.shade(only, theme.tint(theme.conflict, _SHADE))
        match word:
            case "by hand":
                paint_given(sample, at, theme.text)
            case "placed":
                sample.queen(at, theme.active)
            case "trying":
                canvas.box(sample.rect, theme.looking, theme.text, radius=3)
                sample.queen(at, theme.on_looking, _SMALL)
            case "refused":
                sample.crosses(only, theme.conflict)
            case "lifted":
                paint_lifted(sample, at, fruitful=False)
            case "guarded":
                sample.dots(only, theme.tint(theme.conflict, 0.7))
        canvas.text(word, at + QPointF(26, 0), LEGIBLE, theme.finished, align=Align.LEFT)
