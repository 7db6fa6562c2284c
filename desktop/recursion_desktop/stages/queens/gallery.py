"""The solutions found so far, as small boards: in the order found, or in families."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache, partial

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from recursion_core.queens.board import Solution, Square, squares_of, written
from recursion_core.queens.demo import QueensDemo
from recursion_core.queens.rules import is_solution
from recursion_core.tracing import Ending, Event, Recording, Snapshot, Tone
from recursion_core.words import counted
from recursion_desktop.drawing.canvas import Align, Canvas, centred, cut_top, inset
from recursion_desktop.drawing.fitting import ShrinkingStage
from recursion_desktop.drawing.stage import GoTo
from recursion_desktop.drawing.stamps import stamp
from recursion_desktop.drawing.text import LEGIBLE, fitting_size
from recursion_desktop.stages.queens.chessboard import LEAST_SQUARE_FOR_A_CROWN, Chessboard

_HEADING = 30
_LABEL = 22
_MOST_ON_A_PAGE = 96  # All of 8 queens' solutions, and few enough to paint in a frame.
_MOST_LABELLED = 12
_MOST_FAMILIES_IN_FULL = 2
_TIMES = 28  # The room under a board for the size of its family.
_LEAST_SIDE = 40


class GoToSolution(GoTo, frozen=True):
    """The key of a small board."""


class _Grid(Struct, frozen=True):
    """Equal cells in reading order."""

    corner: QPointF
    columns: int
    width: float
    height: float

    @classmethod
    def fitting(cls, rect: QRectF, count: int, shape: float = 1, label: float = 0) -> "_Grid":
        """The largest cells that fit, `shape` times as wide as they are high, less a label."""

        def width(columns: int) -> float:
            height = rect.height() / math.ceil(count / columns) - label
            return min(rect.width() / columns, height * shape, 260 * shape)

        columns = max(range(count, 0, -1), key=width)
        wide = max(width(columns), 1)
        high = wide / shape + label
        whole = centred(rect.center(), wide * columns, high * math.ceil(count / columns))
        return cls(whole.topLeft(), columns, wide, high)

    def cell(self, place: int) -> QRectF:
        row, col = divmod(place, self.columns)
        left, top = self.corner.x() + col * self.width, self.corner.y() + row * self.height
        return QRectF(left, top, self.width, self.height)


class _Gallery:
    """Paints the gallery at one step. Its layout is for the whole run, so that it holds still."""

    def __init__(self, canvas: Canvas, area: QRectF, demo: QueensDemo, now: Snapshot) -> None:
        self.canvas, self.demo = canvas, demo
        self.found = now.count("solution")
        self.over = now.event is Event.END and now.trace.ending is Ending.RESULT
        self.current = self.found - 1 if now.kind == "solution" else None
        self.top, self.body = cut_top(area, _HEADING)

    def heading(self, text: str) -> None:
        size = max(12, fitting_size(text, self.top.width(), LEGIBLE + 2, bold=True))
        self.canvas.text(text, self.top.center(), size, bold=True, width=self.top.width())

    def hint(self) -> None:
        if not self.found:
            text = "Solutions appear here as the search finds them."
            text = "The search found no solution." if self.over else text
            rect, colour = inset(self.body, 8), self.canvas.theme.finished
            self.canvas.paragraph(text, rect, LEGIBLE, colour, align=Align.CENTRE)

    def page(self, numbers: range | list[int], least: float, label: float = 0) -> dict[int, QRectF]:
        """Places for those of these solutions that are found and share a page with the latest."""
        found = bisect_left(numbers, self.found)
        if not found:
            return {}
        body = self.body
        if len(numbers) > _capacity(body, least, label):
            body = body.adjusted(0, 0, 0, -_HEADING)
        each = min(len(numbers), _capacity(body, least, label))
        start = (found - 1) // each * each
        if each < len(numbers) and found >= each:
            before = numbers[start - 1] if start else None
            # The next stop is the end of this page, or from there the end of the next.
            after = min(found // each * each + each, len(numbers))
            shown = f"{start + 1:,}–{found:,}" if found > start + 1 else f"{found:,}"
            self._pager(shown, before, numbers[after - 1] if after > found else None)
        grid = _Grid.fitting(body, each, label=label)
        return {number: grid.cell(place) for place, number in enumerate(numbers[start:found])}

    def thumbnail(self, number: int, cell: QRectF, label: str = "") -> None:
        canvas, theme = self.canvas, self.canvas.theme
        rect = inset(
            QRectF(cell.left(), cell.top(), cell.width(), cell.width()), cell.width() * 0.06
        )
        queens, rows, valid = _facts(self.demo.solutions[number])
        colour = theme.done if valid else theme.conflict
        stamp(canvas, rect, ("solution", queens), partial(_paint_solution, queens, colour))
        if number == self.current:
            canvas.box(inset(rect, -2), None, theme.active, 3, radius=2)
        if not valid:
            canvas.line(rect.topRight(), rect.bottomLeft(), colour, 1.5)
        if label:
            at = QPointF(rect.center().x(), rect.bottom() + _LABEL * 0.62)
            canvas.text(label, at, LEGIBLE, theme.finished, width=cell.width())
        tip = f"{'Solution' if valid else 'Wrong answer'} {number + 1:,}: {rows}"
        canvas.spot(rect, GoToSolution(self.demo.solution_steps[number]), tip)

    def _pager(self, text: str, before: int | None, after: int | None) -> None:
        canvas, y = self.canvas, self.body.bottom() - _HEADING / 2
        x, reach = self.body.center().x(), min(90.0, self.body.width() / 2 - 12)
        size = fitting_size(text, 2 * reach - 28, LEGIBLE)
        canvas.text(text, QPointF(x, y), size, canvas.theme.finished)
        for number, way, tip in ((before, -1, "Go back a page"), (after, 1, "Go on a page")):
            if number is not None:
                button = centred(QPointF(x + way * reach, y), 24, 24)
                canvas.box(button, canvas.theme.card, canvas.theme.line, 1)
                canvas.arrowhead(
                    button.center() + QPointF(5 * way, 0), button.center(), canvas.theme.text
                )
                canvas.spot(button, GoTo(self.demo.solution_steps[number]), tip)


@lru_cache(maxsize=4 * _MOST_ON_A_PAGE)
def _facts(solution: Solution) -> tuple[tuple[Square, ...], str, bool]:
    """Its queens, its rows as text, and whether it really is a solution."""
    return squares_of(solution), written(solution), is_solution(solution)


def _paint_solution(queens: Sequence[Square], colour: QColor, canvas: Canvas, rect: QRectF) -> None:
    board = Chessboard(canvas, len(queens), rect)
    if board.pitch >= LEAST_SQUARE_FOR_A_CROWN:
        board.paint()
        for square in queens:
            board.queen(board.centre(square), colour)
    else:
        board.paint_tiny(queens, colour)


def _capacity(rect: QRectF, side: float, label: float) -> int:
    fitting = max(1, int(rect.width() / side)) * max(1, int(rect.height() / (side + label)))
    return min(fitting, _MOST_ON_A_PAGE)


def paint_narrow_gallery(canvas: Canvas, area: QRectF, demo: QueensDemo, now: Snapshot) -> None:
    """A narrow gallery to stand beside the board."""
    gallery = _Gallery(canvas, area, demo, now)
    gallery.heading(f"{gallery.found:,} {'reported' if demo.mistake else 'found'}")
    gallery.hint()
    for number, cell in gallery.page(range(len(demo.solution_steps)), _LEAST_SIDE * 1.4).items():
        gallery.thumbnail(number, cell)


class GalleryStage(ShrinkingStage[QueensDemo]):
    name = "gallery"
    shows_code = shows_input = False
    least_size = (580, 340)

    @classmethod
    def suits(cls, recording: Recording[QueensDemo]) -> bool:
        return recording.demo.finds_all and not recording.demo.placing

    def describe(self, now: Snapshot) -> str:
        return f"{self._so_far(now)} {'reported' if self.demo.mistake else 'found'}"

    def _so_far(self, now: Snapshot) -> str:
        """What broken code accepts need not be a solution."""
        return counted(now.count("solution"), "board" if self.demo.mistake else "solution")

    def paint_in(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        gallery = _Gallery(canvas, inset(area, 12, 8), self.demo, now)
        gallery.heading(self.describe(now))
        gallery.hint()
        if gallery.found:
            self._paint_boards(gallery)

    def _paint_boards(self, gallery: _Gallery) -> None:
        total = len(self.demo.solution_steps)
        label = _LABEL if total <= _MOST_LABELLED else 0
        for number, cell in gallery.page(range(total), _LEAST_SIDE, label).items():
            gallery.thumbnail(number, cell, written(self.demo.solutions[number]) if label else "")


class SymmetryStage(GalleryStage):
    """Each family as its first member and its size. One or two are shown in full."""

    name = "symmetry"

    def describe(self, now: Snapshot) -> str:
        found = now.count("solution")
        families = counted(self.demo.families.among_first(found), "family", "families")
        return f"{self._so_far(now)} in {families} of turns and mirror images"

    def _paint_boards(self, gallery: _Gallery) -> None:
        families = self.demo.families
        if len(families.members) <= _MOST_FAMILIES_IN_FULL:
            self._paint_in_full(gallery)
            return
        canvas, theme = gallery.canvas, gallery.canvas.theme
        gallery.body, foot = cut_top(gallery.body, gallery.body.height() - _HEADING)
        sizes = [bisect_left(members, gallery.found) for members in families.members]
        for number, cell in gallery.page(families.founders, _LEAST_SIDE * 1.3, _TIMES).items():
            gallery.thumbnail(number, cell)
            size = sizes[families.family_of[number]]
            at = QPointF(cell.center().x(), cell.top() + cell.width() * 0.94 + _TIMES / 2 + 2)
            if gallery.over and size < max(sizes):  # It is symmetric itself.
                canvas.cell(centred(at, 52, _TIMES - 2), f"×{size}", Tone.LOOKING, 22)
            else:
                canvas.text(f"×{size}", at, 22, theme.text, bold=True)
        terms = sorted(Counter(filter(None, sizes)).items(), reverse=True)
        parts = (f"{counted(count, 'family', 'families')} of {size}" for size, count in terms)
        total = f"{' + '.join(parts)} = {gallery.found:,}"
        canvas.text(total, foot.center(), fitting_size(total, foot.width(), 24, True), bold=True)

    def _paint_in_full(self, gallery: _Gallery) -> None:
        canvas, families = gallery.canvas, self.demo.families.members
        most = max(map(len, families))
        across, down = min(most, 4), math.ceil(most / 4)
        grid = _Grid.fitting(gallery.body, len(families), across / down, _LABEL)
        for place, members in enumerate(families):
            found = [number for number in members if number < gallery.found]
            if not found:
                break
            frame = inset(grid.cell(place), 3)
            canvas.painter.fillRect(frame, canvas.theme.tint(canvas.theme.line, 0.16))
            title, at = f"Family {place + 1}", frame.topLeft() + QPointF(7, _LABEL * 0.62)
            width = frame.width() - 44
            canvas.text(title, at, LEGIBLE, bold=True, align=Align.LEFT, width=width)
            at.setX(frame.right() - 7)
            canvas.text(f"× {len(found)}", at, LEGIBLE, canvas.theme.finished, align=Align.RIGHT)
            slots = _Grid.fitting(frame.adjusted(3, _LABEL, -3, -1), most)
            for slot, number in enumerate(found):
                gallery.thumbnail(number, slots.cell(slot))
