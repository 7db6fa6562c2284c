"""A game of Connect 4: the board, the players and moves, and the computer's reasons."""

from msgspec import Struct
from PySide6.QtCore import QRectF, QSizeF

from recursion_core.games.connect4.game_demo import GameDemo
from recursion_core.games.connect4.opponents import best_line, perfect_decision
from recursion_core.games.connect4.position import (
    COLUMNS,
    ROWS,
    SIDES,
    format_moves,
    is_over,
    owner,
)
from recursion_core.games.live import Move
from recursion_core.progress import Progress
from recursion_core.tracing import Snapshot
from recursion_desktop.drawing.canvas import Canvas, inset
from recursion_desktop.drawing.stage import Stage
from recursion_desktop.stages.connect4 import game_panels as panels
from recursion_desktop.stages.connect4.board import Board, paint_board

MARGIN = 14
_NARROWEST_PANEL, _WIDEST_PANEL = 218, 340
_PLAYERS_HEIGHT = 124
_LINE_HEIGHT, _LEAST_FOR_LINE = 98, 360
_BUTTONS_HEIGHT = 170


class Layout(Struct, frozen=True):
    board: Board
    buttons: QRectF  # Left empty, for a live game.
    reasons: QRectF
    record: QRectF | None = None  # A narrow stage has no room for the players and the moves,
    line: QRectF | None = None  # and a low one none for the best line beneath them.


class GameStage(Stage[GameDemo]):
    name = "game"
    shows_code = False

    def layout(self, area: QRectF) -> Layout:
        area = inset(area, MARGIN, 12)
        gap, least = 20, _NARROWEST_PANEL
        tallest = Board.fitted(area, headroom=1).frame.width()
        wide = area.width() - 2 * (least + gap) >= tallest * 0.85
        count = 2 if wide else 1
        panel = min(max((area.width() - tallest) / count - gap, least), _WIDEST_PANEL)
        middle = area.adjusted((panel + gap) * wide, 0, -(panel + gap), 0)
        right = QRectF(area.right() - panel, area.top(), panel, area.height())
        buttons = min(_BUTTONS_HEIGHT, area.height() * 0.38)
        record, line = right.translated(panel - area.width(), 0) if wide else None, None
        if record and record.height() >= _LEAST_FOR_LINE:
            line = record.adjusted(0, record.height() - _LINE_HEIGHT, 0, 0)
            record.setBottom(line.top() - 4)
        return Layout(
            Board.fitted(middle, headroom=1),
            right.adjusted(0, right.height() - buttons, 0, 0),
            right.adjusted(0, 0, 0, -buttons - 8),
            record,
            line,
        )

    def paint(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        layout, played = self.layout(area), self.demo.played(now)
        self.paint_position(canvas, layout.board, played, t)
        # Nothing is said about a move until its disc has landed.
        landed = played if t == 1 else max(played - 1, 0)
        panels.paint_decision(canvas, layout.reasons, self.demo, landed)
        if record := layout.record:
            players = QRectF(record.topLeft(), QSizeF(record.width(), _PLAYERS_HEIGHT))
            panels.paint_players(canvas, players, self.demo, self.demo.positions[landed])
            moves = record.adjusted(0, _PLAYERS_HEIGHT + 8, 0, 0)
            panels.paint_moves(canvas, moves, self.demo.moves[:played])

    def paint_position(self, canvas: Canvas, board: Board, played: int, t: float) -> None:
        last = self.demo.moves[played - 1] if played else None
        paint_board(canvas, board, self.demo.positions[played], last, t)
        for column in COLUMNS:
            reach = board.column(column).united(panels.strip_cell(board, column))
            canvas.spot(reach, Move(column), f"Column {column}")

    def describe(self, now: Snapshot) -> str:
        position = self.demo.positions[self.demo.played(now)]
        stacks = {
            column: [
                SIDES[side] for row in ROWS if (side := owner(position, column, row)) is not None
            ]
            for column in COLUMNS
        }
        discs = "; ".join(f"column {c}: {', '.join(stack)}" for c, stack in stacks.items() if stack)
        board = f"From the bottom up, {discs}." if discs else "The board is empty."
        return f"{board} {self.demo.verdict(position).text}"

    def whole_size(self, now: Snapshot) -> QSizeF:
        return QSizeF(990, 500)


class AnalysisStage(GameStage):
    """The same picture, with what perfect play says about each column, and the best line."""

    name = "analysis"

    def prepare(self, progress: Progress) -> None:
        self._solved = {}
        positions = [position for position in self.demo.positions if not is_over(position)]
        # Backwards, since what is proved about later positions shortens the earlier searches.
        for done, position in enumerate(reversed(positions)):
            progress.report("Analysing the game", done / len(positions))
            solved = perfect_decision(position, progress), best_line(position, progress)
            self._solved[position] = solved

    def paint(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        super().paint(canvas, area, now, t)
        position, layout = self.demo.positions[self.demo.played(now)], self.layout(area)
        if t < 1 or position not in self._solved:
            return
        decision, line = self._solved[position]
        panels.paint_strip(canvas, layout.board, decision)
        panels.paint_line_on_board(canvas, layout.board, position, line)
        if layout.line:
            panels.paint_line(canvas, layout.line, position, line)

    def describe(self, now: Snapshot) -> str:
        words, position = super().describe(now), self.demo.positions[self.demo.played(now)]
        if position not in self._solved:
            return words
        decision, line = self._solved[position]
        scores = zip(COLUMNS, decision.scores, strict=True)
        strip = "; ".join(f"column {column}: {score.outcome}" for column, score in scores if score)
        return f"{words} With perfect play, {strip}. The best line is {format_moves(line)}."
