"""The ways to draw a Connect 4 search."""

from PySide6.QtCore import QPointF, QRectF, QSizeF

from recursion_core.games.connect4.growth import measure_growth
from recursion_core.games.connect4.position import HEIGHT, WIDTH
from recursion_core.games.connect4.search_demo import Connect4SearchDemo
from recursion_core.games.search_tree import Node
from recursion_core.progress import Progress
from recursion_core.tracing import Snapshot, Tone
from recursion_core.words import counted, shortened
from recursion_desktop.drawing.canvas import Align, Canvas, inset
from recursion_desktop.drawing.charts import Series, paint_chart
from recursion_desktop.drawing.fitting import squeezed
from recursion_desktop.drawing.game_tree import GameTreeStage
from recursion_desktop.drawing.game_tree_painter import GUTTER
from recursion_desktop.drawing.stage import Stage
from recursion_desktop.drawing.text import LEGIBLE, LINE_HEIGHT, fitting_size, wrapped
from recursion_desktop.stages.connect4.board import paint_tiny_board
from recursion_desktop.stages.connect4.search_study import Study

_WIDE = 800  # From this width the large board stands beside the tree, and not beside its root.
_LEAST_SIDE = 210  # For the sum of an estimate.
_LEAST_STACKED = 260  # The height for a board with its notes beneath it.
_LEAST_CHART = 440, 200  # With less room than this left for it, a chart goes without its findings.
_HALF_HEADING = 38  # For the words above the root.


class TreeStage(GameTreeStage[Connect4SearchDemo]):
    name = "game tree"
    picture_shape = WIDTH / HEIGHT
    labels_suffice = True
    roomy_row = 70  # A card may do without its board, which leaves the room to the large one.

    def paint_picture(self, canvas: Canvas, rect: QRectF, node: Node, searched: bool) -> None:
        paint_tiny_board(canvas, rect, node.position, node.path[-1] if node.path else None)

    def paint_empty_row(self, canvas: Canvas, rect: QRectF, depth: int) -> None:
        theme = canvas.theme
        canvas.box(rect, theme.window, theme.line, 1, radius=10, dashed=True)
        ahead = f"{counted(depth, 'move')} ahead"
        wordings = f"{ahead}: up to {WIDTH**depth:,} positions", ahead
        most = max(LEGIBLE, min(26, rect.height() * 0.3))
        text, size = squeezed(wordings, rect.width() - 12, most, LEGIBLE)
        canvas.text(text, rect.center(), size, theme.finished)

    def paint(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        zoomed = area.width() > canvas.visible.width() + 1
        paint = self._paint_beside if zoomed or area.width() >= _WIDE else self._paint_round
        board, notes = paint(canvas, inset(area, 6), now, t)
        study = Study(self.demo, now)
        study.paint_board(canvas, board, t)
        study.paint_notes(canvas, notes)

    # Each of these paints the tree, and returns the room for the large board and for its notes.

    def _paint_beside(
        self, canvas: Canvas, area: QRectF, now: Snapshot, t: float
    ) -> tuple[QRectF, QRectF]:
        """The board stays in view while the tree is zoomed and panned."""
        view = inset(canvas.visible, 6).intersected(area)
        width = max(view.width() * 0.29, min(_LEAST_SIDE, view.width() * 0.4))
        board = QRectF(view.left() + 6, view.top(), width, min(width, view.height() * 0.6))
        below = min(190, view.bottom() - board.bottom() - 8)
        notes = QRectF(board.left(), board.bottom() + 8, width, below)
        canvas.visible = QRectF(canvas.visible)
        canvas.visible.setLeft(view.left() + width + 19)
        with canvas.clipped(canvas.visible):
            self.paint_tree(canvas, area.adjusted(width + 20, 0, 0, 0), now, t)
        return board, notes

    def _paint_round(
        self, canvas: Canvas, area: QRectF, now: Snapshot, t: float
    ) -> tuple[QRectF, QRectF]:
        """The board and its notes stand on either side of the root."""
        band = self._band(area)
        middle, root = area.center().x() + GUTTER / 2, (area.width() - GUTTER) / WIDTH / 2 + 8
        self.paint_tree(canvas, area, now, t, QSizeF(2 * root - 16, band))
        top, bottom = area.top(), area.top() + band + 12
        root = max(root, _HALF_HEADING)
        return (
            QRectF(QPointF(area.left() + GUTTER, top), QPointF(middle - root, bottom)),
            QRectF(QPointF(middle + root, top), QPointF(area.right(), bottom)),
        )

    def _band(self, area: QRectF) -> float:
        """The board takes what the rows do not need."""
        spare = area.height() - self.demo.depth * self.roomy_row - 1
        return max(min(140, area.height() * 0.4), min(spare, (area.width() - GUTTER) * 0.38))


class BoardStage(Stage[Connect4SearchDemo]):
    """The position under study alone, for a close look at the evaluation."""

    name = "evaluation"

    def describe(self, now: Snapshot) -> str:
        return Study(self.demo, now).notes().replace("\n", ". ") + "."

    def paint(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        area, study = inset(area, 14), Study(self.demo, now)
        if area.width() > area.height() * 1.5 or area.height() < _LEAST_STACKED:
            board = area.adjusted(0, 0, -area.width() * 0.4, 0)
            notes = area.adjusted(board.width() + 20, 0, 0, 0)
        else:
            board = area.adjusted(0, 0, 0, -min(150, area.height() * 0.4))
            notes = inset(
                area.adjusted(0, board.height() + 6, 0, 0), max(0, area.width() / 2 - 150), 0
            )
        study.paint_board(canvas, board, t)
        study.paint_notes(canvas, notes)


class GrowthStage(Stage[Connect4SearchDemo]):
    name = "growth"
    follows_steps = False
    shows_code = False

    def prepare(self, progress: Progress) -> None:
        self.growth = measure_growth(self.demo.game.start, progress)
        tones = Tone.CONFLICT, Tone.ACTIVE, Tone.DONE, Tone.PLAIN
        self.series = [
            Series(name, list(enumerate(nodes, start=1)), tone)
            for (name, nodes), tone in zip(self.growth.nodes.items(), tones, strict=True)
        ]

    def describe(self, now: Snapshot) -> str:
        return self.growth.summary()

    def paint(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        moves = self.demo.options.moves.strip()
        title = f"Nodes after {shortened(moves, 20)}" if moves else "Nodes from the empty board"
        foot = min(104, area.height() * 0.3)
        if area.width() < _LEAST_CHART[0] or area.height() - foot < _LEAST_CHART[1]:
            foot = 0
        else:
            self._paint_findings(canvas, area.adjusted(0, area.height() - foot, 0, 0))
        paint_chart(
            canvas,
            area.adjusted(0, 0, 0, -foot),
            self.series,
            x_title="Depth",
            y_title=title,
            log_y=True,
        )

    def _paint_findings(self, canvas: Canvas, area: QRectF) -> None:
        findings, width = self.growth.findings(), area.width() / 2 - 24
        most = max(LEGIBLE, min(21, area.width() / 46))
        size = min(fitting_size(claim, width, most, bold=True) for claim, _ in findings)
        for place, (claim, finding) in enumerate(findings):
            left, top = area.left() + 16 + place * (width + 16), area.top()
            canvas.text(claim, QPointF(left, top + 14), size, bold=True, align=Align.LEFT)
            lines = len(wrapped(finding, width, size))
            room = min(area.height() - 30, lines * size * LINE_HEIGHT + 1)
            canvas.paragraph(finding, QRectF(left, top + 28, width, room), size)
