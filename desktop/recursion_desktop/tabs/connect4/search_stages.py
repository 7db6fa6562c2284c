"""The ways to draw a Connect 4 search."""

from PySide6.QtCore import QPointF, QRectF, QSizeF

from recursion_core.games.connect4.growth import measure_growth
from recursion_core.games.connect4.position import HEIGHT, WIDTH
from recursion_core.games.connect4.search_demo import Connect4SearchDemo
from recursion_core.games.search_tree import Node
from recursion_core.progress import Progress
from recursion_core.tracing import Snapshot, Tone
from recursion_core.words import shortened
from recursion_desktop.drawing.canvas import Align, Canvas, inset
from recursion_desktop.drawing.charts import Series, paint_chart
from recursion_desktop.drawing.game_tree import GameTreeStage
from recursion_desktop.drawing.game_tree_painter import GUTTER
from recursion_desktop.drawing.stage import Stage
from recursion_desktop.drawing.text import LEGIBLE, LINE_HEIGHT, wrapped
from recursion_desktop.tabs.connect4.board import paint_tiny_board
from recursion_desktop.tabs.connect4.search_study import Study

_WIDE = 860  # From this width the large board stands beside the tree, and not beside its root.


class TreeStage(GameTreeStage[Connect4SearchDemo]):
    name = "game tree"
    picture_shape = WIDTH / HEIGHT
    max_zoom = 1.0  # The large board would leave the view.

    def paint_picture(self, canvas: Canvas, rect: QRectF, node: Node) -> None:
        paint_tiny_board(canvas, rect, node.position, node.path[-1] if node.path else None)

    def paint(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        area = inset(area, 6, 6)
        if area.width() >= _WIDE:
            side = QRectF(area.left() + 6, area.top(), area.width() * 0.29, area.height())
            board = QRectF(
                side.left(), side.top(), side.width(), min(side.width(), side.height() * 0.6)
            )
            notes = QRectF(
                side.left(),
                board.bottom() + 8,
                side.width(),
                min(190, side.height() - board.height() - 8),
            )
            self.paint_tree(canvas, area.adjusted(side.width() + 20, 0, 0, 0), now, t)
        else:
            band = self._band(area)
            middle, root = area.center().x() + GUTTER / 2, (area.width() - GUTTER) / WIDTH / 2 + 8
            board = QRectF(
                QPointF(area.left() + GUTTER, area.top()),
                QPointF(middle - root, area.top() + band + 12),
            )
            notes = QRectF(
                QPointF(middle + root, area.top()), QPointF(area.right(), area.top() + band + 12)
            )
            self.paint_tree(canvas, area, now, t, QSizeF(2 * root - 16, band))
        study = Study(self.demo, now)
        study.paint_board(canvas, board, t)
        study.paint_notes(canvas, notes)

    def _band(self, area: QRectF) -> float:
        """The board takes what the rows do not need."""
        spare = area.height() - self.demo.depth * 112
        return max(min(140, area.height() * 0.4), min(spare, (area.width() - GUTTER) * 0.38))


class BoardStage(Stage[Connect4SearchDemo]):
    """The position under study alone, for a close look at the evaluation."""

    name = "evaluation"

    def describe(self, now: Snapshot) -> str:
        return Study(self.demo, now).notes().replace("\n", ". ") + "."

    def paint(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        area, study = inset(area, 14), Study(self.demo, now)
        if area.width() > area.height() * 1.5:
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
        findings = " ".join(" ".join(finding) for finding in self.growth.findings())
        return f"A chart of nodes against depth. {findings}"

    def paint(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        moves = self.demo.options.moves.strip()
        title = f"Nodes after {shortened(moves, 20)}" if moves else "Nodes from the empty board"
        foot = min(104, area.height() * 0.3)
        paint_chart(
            canvas,
            area.adjusted(0, 0, 0, -foot),
            self.series,
            x_title="Depth",
            y_title=title,
            log_y=True,
        )
        width, size = area.width() / 2 - 24, max(LEGIBLE, min(21, area.width() / 46))
        for place, (claim, finding) in enumerate(self.growth.findings()):
            left, top = area.left() + 16 + place * (width + 16), area.bottom() - foot
            canvas.text(
                claim, QPointF(left, top + 14), size, bold=True, align=Align.LEFT, width=width
            )
            lines = len(wrapped(finding, width, size))
            room = min(foot - 30, lines * size * LINE_HEIGHT + 1)
            canvas.paragraph(finding, QRectF(left, top + 28, width, room), size)


STAGES = (TreeStage, BoardStage, GrowthStage)
