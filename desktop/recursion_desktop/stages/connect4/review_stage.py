"""Who was winning after each move of a game, and the move that lost it."""

from PySide6.QtCore import QPointF, QRectF, QSizeF

from recursion_core.games.connect4.game_demo import GameDemo
from recursion_core.games.connect4.opponents import as_verb
from recursion_core.games.connect4.perfect.analysis import Blunder, in_words, review
from recursion_core.games.connect4.position import SIDES, is_over, landing_row
from recursion_core.progress import Progress
from recursion_core.tracing import Recording, Snapshot, Tone
from recursion_desktop.drawing.canvas import Align, Canvas, centred, inset
from recursion_desktop.drawing.fitting import squeezed
from recursion_desktop.drawing.stage import GoTo
from recursion_desktop.drawing.text import LEGIBLE
from recursion_desktop.stages.connect4.board import Board, paint_disc, side_colours
from recursion_desktop.stages.connect4.game_stage import MARGIN, GameStage, Layout

_BUTTONS_HEIGHT = 38
_WORDS_HEIGHT = 56
_TAG_WIDTH = 116
_LEAST_FOR_LEGEND = 180  # A lower chart needs the room for its bars.
_LEAST_HEIGHT = 0.3  # Of a bar: the slowest win is still a win, and must not look like a draw.
_QUICKEST_WIN = 18


class ReviewStage(GameStage):
    name = "review"

    @classmethod
    def suits(cls, recording: Recording[GameDemo]) -> bool:
        return bool(recording.demo.moves)

    def prepare(self, progress: Progress) -> None:
        self.review = review(self.demo.moves, progress)

    def layout(self, area: QRectF) -> Layout:
        area = inset(area, MARGIN, 12)
        buttons = area.adjusted(0, area.height() - _BUTTONS_HEIGHT, 0, 0)
        area.setBottom(buttons.top() - 12)
        board = Board.fitted(area.adjusted(0, 0, -area.width() * 0.62, 0), headroom=1)
        return Layout(board, buttons, area.adjusted(area.width() * 0.38 + 24, 0, 0, 0))

    @property
    def conclusion(self) -> str:
        final, lost = self.review.scores[-1], self.review.losing_move
        if lost:
            verb = "lost" if is_over(self.demo.positions[-1]) else "loses"
            return f"Move {lost.number} {verb} the game. {self._explain(lost)}"
        if final:
            return "Red starts with a win and never let it go, so no move could have saved Yellow."
        last = self.review.mistakes[-1]
        return f"Move {last.number} gave up the last win. {self._explain(last)}"

    def _explain(self, mistake: Blunder) -> str:
        position = self.demo.positions[mistake.number - 1]
        after, before = (
            as_verb(in_words(position, score)) for score in (mistake.after, mistake.before)
        )
        played = f"{SIDES[mistake.player]} played column {mistake.column}, which {after}"
        return f"{played}; column {mistake.better} {before}."

    def paint(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        layout, played = self.layout(area), self.demo.played(now)
        self.paint_position(canvas, layout.board, played, t)
        here = next((m for m in self.review.mistakes if m.number == played), None)
        if here and t == 1:
            self._paint_better_move(canvas, layout.board, here)
        room = layout.reasons
        words = QRectF(
            room.topLeft(), QSizeF(room.width(), min(_WORDS_HEIGHT, room.height() / 4.6))
        )
        text = self.conclusion
        if here and here != self.review.losing_move:
            text = f"Move {played} was a mistake. {self._explain(here)}"
        canvas.paragraph(text, words, 19, bold=True)
        self._paint_chart(canvas, room.adjusted(0, words.height() + 4, 0, 0), played)

    def _paint_better_move(self, canvas: Canvas, board: Board, mistake: Blunder) -> None:
        row = landing_row(self.demo.positions[mistake.number - 1], mistake.better)
        assert row
        theme, size = canvas.theme, board.cell * 0.7
        at = board.centre(mistake.better, row)
        canvas.disc(at, board.radius * 0.8, None, theme.done, 3, dashed=True)
        canvas.text("✓", at, board.radius, theme.done, bold=True)
        canvas.text("✓", board.centre(mistake.better, 7.1), size, theme.done, bold=True)
        canvas.text("✗", board.centre(mistake.column, 7.1), size, theme.conflict, bold=True)

    def _paint_chart(self, canvas: Canvas, area: QRectF, played: int) -> None:
        """A bar for each position: the taller it is, the sooner the win comes."""
        theme, scores = canvas.theme, self.review.scores
        has_legend = area.height() >= _LEAST_FOR_LEGEND
        plot = area.adjusted(0, 28, 0, -78 if has_legend else -52)
        zero, pitch = plot.center().y(), plot.width() / len(scores)
        for side, y in enumerate((area.top() + 13, plot.bottom() + 42)):
            paint_disc(canvas, QPointF(area.left() + 10, y), 10, side)
            at = QPointF(area.left() + 27, y)
            canvas.text(f"{SIDES[side]} is winning", at, LEGIBLE, bold=True, align=Align.LEFT)
        canvas.box(plot, theme.window)
        every = next((n for n in (1, 2, 5) if n * pitch >= 34), 10)
        mistakes = {mistake.number: mistake for mistake in self.review.mistakes}
        for number, score in enumerate(scores):
            slot = QRectF(plot.left() + number * pitch, plot.top(), pitch, plot.height())
            x = slot.center().x()
            if number == played:
                canvas.box(slot, theme.tint(theme.active, 0.2), theme.active, 2, radius=4)
            self._paint_bar(canvas, slot, score)
            if number in mistakes:
                at = QPointF(x, zero + (14 if score > 0 else -14))
                canvas.text("✗", at, min(22, max(LEGIBLE, pitch)), theme.conflict, bold=True)
            if number % every == 0:
                canvas.text(str(number), QPointF(x, plot.bottom() + 15), LEGIBLE, theme.finished)
            canvas.spot(slot, GoTo(number), f"After move {number}: {self._standing(number)}")
        canvas.line(QPointF(plot.left(), zero), QPointF(plot.right(), zero), theme.text)
        if lost := self.review.losing_move:
            x = plot.left() + (lost.number + 0.5) * pitch
            _paint_losing_move(canvas, plot, x, 1 if scores[lost.number] > 0 else -1)
        at = QPointF(plot.right(), plot.bottom() + 42)
        title = "moves played" if plot.width() >= 290 else "moves"
        canvas.text(title, at, LEGIBLE, theme.finished, align=Align.RIGHT)
        if has_legend:
            legends = "Taller is an earlier win. ✗ is a mistake.", "✗ is a mistake."
            legend, size = squeezed(legends, plot.width(), LEGIBLE, LEGIBLE)
            canvas.text(legend, QPointF(plot.center().x(), area.bottom() - 9), size, theme.finished)

    def _paint_bar(self, canvas: Canvas, slot: QRectF, score: int) -> None:
        width, middle = min(slot.width() * 0.72, 36), slot.center()
        if score == 0:
            canvas.disc(middle, min(width / 2, 6), canvas.theme.finished)
            return
        share = _LEAST_HEIGHT + (1 - _LEAST_HEIGHT) * abs(score) / _QUICKEST_WIN
        height = share * (slot.height() / 2 - 6)
        top = middle.y() - (height if score > 0 else 0)
        bar = QRectF(middle.x() - width / 2, top, width, height)
        canvas.box(bar, *side_colours(int(score < 0)), 1, radius=2)

    def _standing(self, number: int) -> str:
        score = self.review.scores[number]
        if score == 0:
            return "a draw"
        if is_over(position := self.demo.positions[number]):
            return f"{SIDES[score < 0]} has won"
        outcome = in_words(position, -score if number % 2 else score)
        return f"{SIDES[score < 0]} {outcome.replace('loses', 'wins')}"

    def describe(self, now: Snapshot) -> str:
        played = self.demo.played(now)
        return f"{self.conclusion} After move {played}: {self._standing(played)}."


def _paint_losing_move(canvas: Canvas, plot: QRectF, x: float, way: int) -> None:
    """By its ✗, in the loser's half of the chart, which is empty from there on."""
    zero, half = plot.center().y(), _TAG_WIDTH / 2
    reach = min(62, plot.height() / 2 - 15)
    if reach >= 44:
        at = QPointF(min(x + half - 12, plot.right() - half), zero + way * reach)
        canvas.line(QPointF(x, zero + way * 27), QPointF(x, at.y()), canvas.theme.conflict, 2)
    else:  # A low chart has room only beside the ✗.
        side = 1 if x + 12 + _TAG_WIDTH <= plot.right() else -1
        at = QPointF(x + side * (half + 12), zero + way * 17)
    canvas.cell(centred(at, _TAG_WIDTH, 26), "Losing move", Tone.CONFLICT, LEGIBLE)
