"""The search as a tree of small boards: whole where it fits, and otherwise folded along its path.

Boards are placed by the calls so far, since a gap would tell that another branch is to come.
"""

from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from recursion_core.queens.board import Square
from recursion_core.queens.search_tree import SearchTree
from recursion_core.tracing import Call, Snapshot
from recursion_core.words import counted
from recursion_desktop.drawing.canvas import Align, Canvas, between, centred, cut_top, inset
from recursion_desktop.drawing.marks import cross_lines
from recursion_desktop.drawing.stage import GoTo
from recursion_desktop.drawing.stamps import stamp
from recursion_desktop.drawing.text import LEGIBLE, text_width
from recursion_desktop.drawing.trees import whole_tree
from recursion_desktop.stages.queens.chessboard import LEAST_SQUARE_FOR_A_CROWN, Chessboard

Places = dict[Call, QPointF]

_KEY = 22
_LABEL = 22  # Under a board at the end of a branch.
_LEAST_COLUMN, _LEAST_ROW = 100, 66  # For the whole tree.
_LEAST_FOLDED_ROW = 48
_LARGEST_BOARD = 150
_CROSSES_ACROSS = 4


class TreePicture:
    def __init__(
        self, tree: SearchTree, canvas: Canvas, area: QRectF, now: Snapshot, t: float
    ) -> None:
        self.tree, self.canvas, self.theme, self.now, self.t = tree, canvas, canvas.theme, now, t
        self.area, self.key = cut_top(area, area.height() - _KEY)
        self.path, size = tree.path(now), tree.demo.size
        width, height = self.area.width(), self.area.height()
        self.columns, self.rows = int(width / _LEAST_COLUMN), int(height / _LEAST_ROW)
        whole = whole_tree(tree.root, lambda call: call.children, self.columns, self.rows)
        self.folds = whole is None
        if whole:
            self.rows, self.column = whole.rows, min(width / whole.columns, 2.2 * _LARGEST_BOARD)
            self.pitch = height / self.rows
            self.side = min(self.pitch - _LABEL - 4, self.column * 0.52, _LARGEST_BOARD)
        else:
            self.rows = min(size + 1, int(height / max(_LEAST_FOLDED_ROW, 4 * size + 12)))
            self.pitch = height / max(1, self.rows)
            self.side = min(self.pitch * 0.84, width / 5, _LARGEST_BOARD)
        self.cross = max(11, min(20, self.side / 5))

    # Where the boards go

    def _places(self, now: Snapshot) -> Places:
        return self._folded_places(now) if self.folds else self._whole_places(now)

    def _whole_places(self, now: Snapshot) -> Places:
        so_far = partial(self.tree.children, now=now)
        layout = whole_tree(self.tree.root, so_far, self.columns, self.rows)
        assert layout
        # The crosses stand to the left of a board, and its column holds both.
        middle = self.area.center().x() + self.cross * _CROSSES_ACROSS * 0.4
        return {
            placed.node: QPointF(
                middle + (placed.x - 0.5) * layout.columns * self.column,
                self.area.top() + placed.row * self.pitch + self.side / 2 + 3,
            )
            for placed in layout.nodes
        }

    def _folded_places(self, now: Snapshot) -> Places:
        """The path runs straight down, and what else each call has tried lies to its left."""
        path, area = self.tree.path(now), self.area
        labels = text_width("000 dead ends", LEGIBLE) + 10
        right = self.side / 2 + max(86, self.cross * _CROSSES_ACROSS + 14)
        spine = min(area.right() - right, area.center().x() + self.side * 1.5)
        room = spine - area.left() - labels - self.side * 1.7
        first = max(0, min(len(path), self.tree.demo.size) + 1 - self.rows)
        places = {}
        for row, call in enumerate(path[first:]):
            y = area.top() + (row + 0.5) * self.pitch
            tried = [child for child in self.tree.children(call, now) if child not in path]
            stride = min(self.side * 1.2, max(room, 0) / max(1, len(tried) - 1))
            places[call] = QPointF(spine, y)
            for place, child in enumerate(tried, start=1 - len(tried)):
                places[child] = QPointF(spine - self.side * 1.2 + place * stride, y + self.pitch)
        return places

    def _boxes(self) -> dict[Call, QRectF]:
        """Part of the way from the step before. A new board comes out of its parent."""
        places = self._places(self.now)
        if self.t < 1 and self.now.index:
            before = self._places(self.now.trace[self.now.index - 1])
            for call, end in places.items():
                start = before.get(call, before.get(call.parent or call, end))
                places[call] = between(start, end, self.t)
        return {call: centred(at, self.side, self.side) for call, at in places.items()}

    # Painting

    def paint(self) -> None:
        boxes = self._boxes()
        for call in sorted(boxes, key=self._is_bold):
            if call.parent in boxes:
                self._paint_edge(call, boxes[call.parent], boxes[call])
        for call, box in boxes.items():
            self._paint_board(call, box)
            if not self.folds or call in self.path:
                self._paint_refusals(call, box)
                self._paint_ending(call, box)
        if self.folds:
            self._paint_folded_counts(boxes)
        at = QPointF(self.key.left() + 10, self.key.center().y() + 4)
        self._paint_crosses([at], 13)
        text, colour = "a square refused", self.theme.conflict
        self.canvas.text(text, at + QPointF(12, 0), LEGIBLE, colour, align=Align.LEFT)

    def _colour(self, call: Call) -> QColor:
        if self.tree.solutions(call, self.now):
            return self.theme.done
        if self.tree.wrong_answers(call, self.now):
            return self.theme.conflict
        return self.theme.active if self._is_waiting(call) else self.theme.finished

    def _is_waiting(self, call: Call) -> bool:
        return call.first <= self.now.index <= call.last

    def _is_bold(self, call: Call) -> bool:
        if self.folds:
            return call in self.path
        return self._is_waiting(call) or self._colour(call) != self.theme.finished

    def _paint_edge(self, call: Call, above: QRectF, box: QRectF) -> None:
        start = QPointF(above.center().x(), above.bottom())
        end = QPointF(box.center().x(), box.top())
        if self._is_bold(call):
            self.canvas.line(start, end, self._colour(call), max(5, self.side / 14))
        elif self.folds:  # Rows are too close for a slope.
            y = (start.y() + end.y()) / 2
            bends = QPointF(start.x(), y), QPointF(end.x(), y)
            self.canvas.shape([start, *bends, end], None, self.theme.line, 1.2)
        else:
            self.canvas.line(start, end, self.theme.line, 1.5)

    def _paint_board(self, call: Call, box: QRectF) -> None:
        canvas, now, size = self.canvas, self.now, self.tree.demo.size
        queens = self.tree.queens(call) if call.first <= now.index else self.tree.demo.given
        colour = self._colour(call)
        if self.folds and call not in self.path and call.calls_inside():  # A pile of boards.
            canvas.box(box.translated(-3, 3), self.theme.card, self.theme.line, 1, radius=0)
        if now.has_call and call == now.call:
            canvas.box(inset(box, -5), self.theme.looking, radius=4)
        key = "search", size, queens, colour.rgb()
        stamp(canvas, box, key, partial(_paint_queens, size, queens, colour))
        if self._is_bold(call):
            canvas.box(box, None, colour, 2.5, radius=1)
        if call.first <= now.index:
            canvas.spot(box, GoTo(call.first), self.tree.demo.call_label(call))

    def _paint_refusals(self, call: Call, box: QRectF) -> None:
        count, pitch = self.tree.refusals(call, self.now), self.cross
        across = max(_CROSSES_ACROSS, -(-count // 3))
        edge, way = (box.right() + 7, 1) if self.folds else (box.left() - 6, -1)
        top = box.center().y() - (count - 1) // across * pitch / 2
        places = (divmod(number, across) for number in range(count))
        centres = [QPointF(edge + way * (x + 0.5) * pitch, top + y * pitch) for y, x in places]
        self._paint_crosses(centres, pitch)

    def _paint_crosses(self, centres: list[QPointF], pitch: float) -> None:
        self.canvas.lines(cross_lines(centres, 0.28 * pitch), self.theme.conflict, pitch * 0.17)

    def _paint_ending(self, call: Call, box: QRectF) -> None:
        if call.calls_inside() or not call.returned_by(self.now.index):
            return
        text, colour = "dead end", self.theme.conflict
        if self.tree.solutions(call, self.now):
            text, colour = "✓ solution", self.theme.done
        elif self.tree.wrong_answers(call, self.now):
            text = "✗ wrong"
        at, align = QPointF(box.center().x(), box.bottom() + _LABEL / 2 + 3), Align.CENTRE
        if self.folds and call.depth > self.tree.demo.size:  # The last row has no crosses.
            at, align = QPointF(box.right() + 7, box.center().y()), Align.LEFT
        self.canvas.text(text, at, LEGIBLE, colour, bold=True, align=align)

    def _paint_folded_counts(self, boxes: dict[Call, QRectF]) -> None:
        """What came of the boards that are folded away in each row."""
        tree, now, theme = self.tree, self.now, self.theme
        kinds = (
            (tree.solutions, "solution", theme.done),
            (tree.wrong_answers, "bad board", theme.conflict),
            (tree.dead_ends, "dead end", theme.conflict),
        )
        for parent in self.path:
            tried = [c for c in tree.children(parent, now) if c in boxes and c not in self.path]
            lines = [
                (counted(total, noun), colour)
                for count, noun, colour in kinds
                if (total := sum(count(call, now) for call in tried))
            ]
            for row, (text, colour) in enumerate(lines):
                box, down = boxes[tried[0]], (row - (len(lines) - 1) / 2) * LEGIBLE
                at = QPointF(box.left() - 8, box.center().y() + down)
                room = at.x() - self.area.left()
                self.canvas.text(text, at, LEGIBLE, colour, align=Align.RIGHT, width=room)
        top, box = next(iter(boxes.items()))
        if top.parent:
            at, text = QPointF(box.left() - 10, box.center().y()), f"↑ {top.depth - 1} above"
            self.canvas.text(text, at, LEGIBLE, theme.active, align=Align.RIGHT)


def _paint_queens(
    size: int, queens: tuple[Square, ...], colour: QColor, canvas: Canvas, rect: QRectF
) -> None:
    board = Chessboard(canvas, size, rect)
    board.paint()
    for at in map(board.centre, queens):
        if board.pitch >= 2 * LEAST_SQUARE_FOR_A_CROWN:
            board.queen(at, colour)
        else:  # A dot carries further.
            canvas.disc(at, max(2.6, board.pitch * 0.42), colour)
