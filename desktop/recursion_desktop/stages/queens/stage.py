"""The ways to draw the search for queens."""

from PySide6.QtCore import QRectF, QSizeF

from recursion_core.progress import Progress
from recursion_core.queens.demo import QueensDemo
from recursion_core.queens.search_tree import SearchTree
from recursion_core.tracing import Recording, Snapshot
from recursion_core.words import listed
from recursion_desktop.drawing.canvas import Canvas, cut_left, inset
from recursion_desktop.drawing.fitting import ShrinkingStage
from recursion_desktop.stages.queens.chessboard import Chessboard
from recursion_desktop.stages.queens.gallery import GalleryStage, paint_narrow_gallery
from recursion_desktop.stages.queens.search_picture import KEY_PITCH, SearchPicture, paint_key
from recursion_desktop.stages.queens.tree_picture import TreePicture

_MARGIN = 28  # For the numbers above and beside the board, and the word beneath it.
_GAP = 18
_LEAST_WITH_GALLERY = 470, 300
_KEY_WIDTH = 104
_LEGIBLE_SQUARE = 24
_LARGEST_SQUARE = 220
_LEAST_WITH_TREE = 590
_KEY_COLUMN = 120


class BoardStage(ShrinkingStage[QueensDemo]):
    """The board, and beside it the solutions so far or else a key to its marks."""

    name = "board"

    def prepare(self, progress: Progress) -> None:
        if GalleryStage.suits(self.recording):
            self.least_size = _LEAST_WITH_GALLERY

    def paint_in(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        demo = self.demo
        room = inset(area, 10, 4).adjusted(_MARGIN - 4, _MARGIN, 0, -_MARGIN)
        side = min(room.width(), room.height(), demo.size * _LARGEST_SQUARE)
        if has_gallery := GalleryStage.suits(self.recording):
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
        if has_gallery:
            paint_narrow_gallery(canvas, extra.adjusted(0, -_MARGIN, 0, _MARGIN), demo, now)
        elif beside and side > 200:
            paint_key(canvas, extra, demo)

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


class TreeStage(ShrinkingStage[QueensDemo]):
    name = "search tree"
    shows_input = False

    @classmethod
    def suits(cls, recording: Recording[QueensDemo]) -> bool:
        return not recording.demo.placing

    def prepare(self, progress: Progress) -> None:
        self._tree = SearchTree(self.recording, progress)

    def describe(self, now: Snapshot) -> str:
        return self._tree.describe(now)

    def paint_in(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        TreePicture(self._tree, canvas, inset(area, 10, 8), now, t).paint()


class _BoardAndTree(BoardStage):
    name = "board and tree"

    def prepare(self, progress: Progress) -> None:
        super().prepare(progress)
        self._tree = SearchTree(self.recording, progress)

    def describe(self, now: Snapshot) -> str:
        return f"{super().describe(now)} {self._tree.describe(now)}"

    def whole_size(self, now: Snapshot) -> QSizeF:
        board = super().whole_size(now)
        return QSizeF(max(900, board.height() * 2.2), max(board.height(), 60 * self.demo.size + 90))

    def paint_in(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        if area.width() < _LEAST_WITH_TREE:
            super().paint_in(canvas, area, now, t)
            return
        room = inset(area, 10, 8)
        side = min(room.width() * 0.46 - _MARGIN, room.height() - 2 * _MARGIN)
        left, right = cut_left(room, side + _MARGIN + 8)
        columns = max(2, min(3, int(side / _KEY_COLUMN)))
        key_height = KEY_PITCH * 6 / columns  # It has at most six samples.
        if room.height() - side - 2 * _MARGIN < key_height:
            key_height = 0
        top = room.center().y() - (side + key_height) / 2
        rect = QRectF(left.left() + _MARGIN - 4, top, side, side)
        SearchPicture(Chessboard(canvas, self.demo.size, rect), self.demo, now, t).paint()
        if key_height:
            key = QRectF(rect.left(), rect.bottom() + _MARGIN + 4, side, key_height)
            paint_key(canvas, key, self.demo, columns)
        TreePicture(self._tree, canvas, right, now, t).paint()


class FirstSearchStage(_BoardAndTree):
    """The usual picture of a search for one solution."""

    @classmethod
    def suits(cls, recording: Recording[QueensDemo]) -> bool:
        return not recording.demo.placing and not recording.demo.finds_all


class WholeSearchStage(_BoardAndTree):
    """The same for all solutions, where the usual picture is the board beside those found."""

    @classmethod
    def suits(cls, recording: Recording[QueensDemo]) -> bool:
        return GalleryStage.suits(recording)
