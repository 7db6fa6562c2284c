"""Why that move: a verdict over each column, one column's line, and what each depth sees."""

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, QSizeF

from recursion_core.games.connect4.position import COLUMNS, has_won, play, threatened_fours
from recursion_core.games.connect4.verdict_demo import Sight, VerdictDemo
from recursion_core.tracing import Snapshot, Tone
from recursion_desktop.drawing.canvas import Align, Canvas, centred, cut_top, inset
from recursion_desktop.drawing.fitting import ShrinkingStage, grown, scale_to_fit
from recursion_desktop.drawing.stage import GoTo
from recursion_desktop.drawing.text import LEGIBLE, fitting_size
from recursion_desktop.stages.connect4.board import Board, paint_board, paint_four, paint_ghosts
from recursion_desktop.stages.connect4.game_panels import paint_verdict, strip_cell

_TABLE_WIDTH = 9.6  # In cells: a depth's name, then the seven columns.


class Layout(Struct, frozen=True):
    board: Board
    depths: QRectF
    button: QRectF  # Left empty, for the way on to the search.


class VerdictStage(ShrinkingStage[VerdictDemo]):
    name = "verdicts"
    shows_code = False
    least_size = (640, 400)

    def _layout(self, area: QRectF) -> Layout:
        area, gap = inset(area, 12, 8), area.width() * 0.035
        size = Board.fitted(area.adjusted(0, 0, -area.width() * 0.42, 0), headroom=1.1).frame.size()
        panel = min(area.width() - size.width() - gap, size.width() * 1.15)
        left = area.center().x() - (size.width() + gap + panel) / 2
        board = Board.fitted(QRectF(left, area.top(), size.width(), area.height()), headroom=1.1)
        top = strip_cell(board, 1).top()
        beside = QRectF(board.frame.right() + gap, top, panel, board.frame.bottom() - top)
        return Layout(board, *cut_top(beside, beside.height() - max(36, board.cell * 0.62)))

    def button_area(self, area: QRectF) -> QRectF:
        scale = scale_to_fit(area, *self.least_size)
        return grown(self._layout(grown(area, scale)).button, 1 / scale)

    def whole_size(self, now: Snapshot) -> QSizeF:
        return QSizeF(900, 480)

    def paint_in(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        layout, column = self._layout(area), self.demo.column_at(now)
        self._paint_line(canvas, layout.board, column, t)
        self._paint_verdicts(canvas, layout.board, column)
        self._paint_depths(canvas, layout.depths, column)

    def _paint_line(self, canvas: Canvas, board: Board, column: int | None, t: float) -> None:
        demo = self.demo
        paint_board(canvas, board, demo.position)
        if column:
            paint_ghosts(canvas, board, demo.position, demo.verdicts[column].line, t)
            return
        paint_ghosts(canvas, board, demo.position, [demo.best])
        if not has_won(after := play(demo.position, demo.best)):
            # The fours that the move stops, or else those that it threatens.
            for four in threatened_fours(demo.position) or threatened_fours(after):
                paint_four(canvas, board, four, dashed=True)

    def _words(self, column: int) -> str:
        verdict = self.demo.verdicts[column]
        return verdict.outcome or ("best so far" if column == self.demo.best else "safe so far")

    def _paint_verdicts(self, canvas: Canvas, board: Board, shown: int | None) -> None:
        demo = self.demo
        # Beside a win, to be safe is not good enough.
        safe = Tone.FINISHED if demo.verdicts[demo.best].kind == "wins" else Tone.DONE
        for column, verdict in demo.verdicts.items():
            rect, words = strip_cell(board, column), self._words(column)
            tone = verdict.tone if verdict.moves else safe
            paint_verdict(canvas, board, column, words, tone, filled=column == demo.best)
            if column == shown:
                ring, width = inset(rect, board.cell * -0.02), board.cell * 0.07
                canvas.box(ring, None, canvas.theme.text, width, radius=board.cell * 0.14)
            step = GoTo(demo.columns.index(column) + 1)
            canvas.spot(rect.united(board.column(column)), step, f"Column {column}: {words}")

    def _paint_depths(self, canvas: Canvas, area: QRectF, shown: int | None) -> None:
        demo, theme = self.demo, canvas.theme
        rows = len(demo.sights) + bool(demo.missed)
        size = max(LEGIBLE, min(area.width() / 17, area.height() / 15))
        heading, area = cut_top(area, size * 1.7)
        at = QPointF(area.left(), heading.center().y())
        canvas.text("What each depth sees", at, size * 1.15, bold=True, align=Align.LEFT)
        width = area.width() / _TABLE_WIDTH
        height = min(width, (area.height() - size * 7.2) / rows)
        numbers, area = cut_top(area, size * 1.5)
        places = {c: area.right() - (len(COLUMNS) - c + 0.5) * width for c in COLUMNS}
        for column, x in places.items():
            colour = theme.text if column == shown else theme.finished
            canvas.text(str(column), QPointF(x, numbers.center().y()), size, colour, bold=True)
        # What the search missed is kept back until its own choice is looked at.
        missed = [demo.missed] if demo.missed and shown == demo.best else []
        for row, sight in enumerate([*demo.sights, *missed]):
            y, is_ours = area.top() + (row + 0.5) * height, sight.depth == demo.options.depth
            name = f"Depth {sight.depth}"
            fitted = fitting_size(name, width * 2.55, size, bold=True)
            canvas.text(name, QPointF(area.left(), y), fitted, bold=is_ours, align=Align.LEFT)
            for column in sight.verdicts:
                cell = centred(QPointF(places[column], y), width * 0.88, height * 0.88)
                _paint_mark(canvas, cell, sight, column)
        key, area = cut_top(area.adjusted(0, rows * height, 0, 0), size * 1.7)
        _paint_key(canvas, key, size)
        canvas.paragraph(demo.lesson_of_depths(shown), inset(area, 0, 3), size * 1.08)

    def describe(self, now: Snapshot) -> str:
        demo, column = self.demo, self.demo.column_at(now)
        verdicts = "; ".join(f"column {each}: {self._words(each)}" for each in demo.verdicts)
        line = ", ".join(map(str, demo.verdicts[column].line)) if column else ""
        shown = f" The line shown is {line}." if line else ""
        return f"At depth {demo.options.depth}, {verdicts}.{shown} {demo.lesson_of_depths(column)}"


def _paint_mark(canvas: Canvas, cell: QRectF, sight: Sight, column: int) -> None:
    theme, kind, chosen = canvas.theme, sight.verdicts[column].kind, column == sight.best
    mark = {"wins": "★", "loses": "✗"}.get(kind, "✓" * chosen)
    colour = theme.conflict if kind == "loses" else theme.done if mark else theme.border
    fill = colour if chosen else theme.tint(colour, 0.1) if mark else theme.card
    canvas.box(cell, fill, colour, 1.4, radius=cell.height() * 0.16)
    if mark:
        size = max(LEGIBLE, cell.height() * 0.6)
        canvas.text(mark, cell.center(), size, theme.card if chosen else colour, bold=True)
    else:
        canvas.disc(cell.center(), cell.height() * 0.05, theme.finished)


def _paint_key(canvas: Canvas, rect: QRectF, size: float) -> None:
    theme, at = canvas.theme, QPointF(rect.left(), rect.center().y())
    keys = ("✓ its choice", theme.done), ("✗ loses", theme.conflict), ("★ wins", theme.done)
    size = max(LEGIBLE, size * 0.85)
    for words, colour in keys:
        at += QPointF(canvas.text(words, at, size, colour, align=Align.LEFT) + size, 0)
