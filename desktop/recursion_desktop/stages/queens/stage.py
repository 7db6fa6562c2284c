"""The ways to draw the search for queens."""

from PySide6.QtCore import QRectF, QSizeF

from recursion_core.progress import Progress
from recursion_core.queens.demo import QueensDemo
from recursion_core.tracing import Snapshot
from recursion_core.words import listed
from recursion_desktop.drawing.canvas import Canvas, inset
from recursion_desktop.drawing.fitting import ShrinkingStage
from recursion_desktop.stages.queens.chessboard import Chessboard
from recursion_desktop.stages.queens.gallery import GalleryStage, paint_shelf
from recursion_desktop.stages.queens.search_picture import SearchPicture, paint_key

_MARGIN = 28  # For the numbers above and beside the board, and the word beneath it.
_GAP = 18
_LEAST_WITH_SHELF = 470, 300
_KEY_WIDTH = 104
_LEGIBLE_SQUARE = 24
_LARGEST_SQUARE = 220


class BoardStage(ShrinkingStage[QueensDemo]):
    """The board, and beside it the solutions so far or else a key to its marks."""

    name = "board"

    def prepare(self, progress: Progress) -> None:
        if GalleryStage.suits(self.recording):
            self.least_size = _LEAST_WITH_SHELF

    def paint_in(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        demo = self.demo
        room = inset(area, 10, 4).adjusted(_MARGIN - 4, _MARGIN, 0, -_MARGIN)
        side = min(room.width(), room.height(), demo.size * _LARGEST_SQUARE)
        if has_shelf := GalleryStage.suits(self.recording):
            side = min(side, room.width() * 0.72)
            beside = min(room.width() - side, side * 0.9)
        else:
            beside = _GAP + _KEY_WIDTH if room.width() - side >= _GAP + _KEY_WIDTH else 0
        if side < demo.size:
            return
        left = room.center().x() - (side + beside) / 2
        rect = QRectF(left, room.center().y() - side / 2, side, side)
        SearchPicture(Chessboard(canvas, demo.size, rect), demo, now, t).paint()

        extra = QRectF(rect.right() + _GAP, rect.top(), beside - _GAP, side)
        if has_shelf:
            paint_shelf(canvas, extra.adjusted(0, -_MARGIN, 0, _MARGIN), demo, now)
        elif beside and side > 200:
            paint_key(canvas, extra, demo.placing or bool(demo.given), not demo.placing)

    def describe(self, now: Snapshot) -> str:
        position, size = self.demo.position(now), self.demo.size
        queens = listed([str(queen) for queen in position.queens], size + 1)
        text = (
            f"A board of {size} by {size}, with {f'queens on {queens}' if queens else 'no queen'}."
        )
        if position.column is not None:
            text += f" The search is in column {position.column}."
        return text

    def whole_size(self, now: Snapshot) -> QSizeF:
        side = self.demo.size * _LEGIBLE_SQUARE + 2 * _MARGIN + 8
        return QSizeF(side * (1.4 if self.demo.finds_all else 1), side)
