"""Too little room: a picture is drawn smaller, words give way to fewer, and code is cut short."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTransform

from recursion_core.tracing import Snapshot
from recursion_desktop.drawing.canvas import Canvas
from recursion_desktop.drawing.stage import DemoT, Stage
from recursion_desktop.drawing.text import LEGIBLE, fitting_size, text_width

SQUEEZED = 12  # Fewer words are better than text smaller than this.
_CLOSING = {"(": ")", "[": "]", "{": "}"}


def scale_to_fit(area: QRectF, width: float, height: float = 0) -> float:
    """The scale, at most 1, at which a picture of that size fits the area."""
    return 1 / max(1, width / max(1, area.width()), height / max(1, area.height()))


def grown(area: QRectF, scale: float) -> QRectF:
    """The area as a picture that is drawn at this scale sees it."""
    return QRectF(area.topLeft() / scale, area.size() / scale)


@contextmanager
def shrunk(canvas: Canvas, area: QRectF, scale: float) -> Iterator[QRectF]:
    """Gives a larger area, which is drawn small enough to fill this one."""
    if scale == 1:
        yield area
        return
    visible, focus, first = canvas.visible, canvas.focus, len(canvas.spots)
    canvas.visible, canvas.focus = grown(visible, scale), None
    canvas.painter.save()
    canvas.painter.scale(scale, scale)
    try:
        yield grown(area, scale)
    finally:
        canvas.painter.restore()
        canvas.visible = visible
    shrink = QTransform.fromScale(scale, scale)
    canvas.focus = focus if canvas.focus is None else shrink.map(canvas.focus)
    canvas.spots[first:] = [replace(s, rect=shrink.mapRect(s.rect)) for s in canvas.spots[first:]]


class ShrinkingStage(Stage[DemoT]):
    least_size = (400, 300)  # In less room, the whole picture shrinks.

    def paint(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        with shrunk(canvas, area, scale_to_fit(area, *self.least_size)) as room:
            self.paint_in(canvas, room, now, t)

    @abstractmethod
    def paint_in(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        """As `Stage.paint`, in an area of at least `least_size`."""


def squeezed(
    wordings: Sequence[str], width: float, most: float, least: float = SQUEEZED, bold: bool = False
) -> tuple[str, int]:
    """The first wording that fits at a size from `least` to `most`, or else the last."""
    for text in wordings:
        if (size := fitting_size(text, width, most, bold)) >= int(min(max(least, SQUEEZED), most)):
            break
    return text, max(size, int(min(SQUEEZED, most)))


def paint_left_out(
    canvas: Canvas, first: QRectF, last: QRectF, before: int, after: int, margin: float
) -> None:
    """Beside the ends of a family that is too wide for its row: how many more lie that way."""
    for count, arrow, x in (
        (before, "←", first.left() - margin / 2 - 1),
        (after, "→", last.right() + margin / 2 + 1),
    ):
        if count:
            wordings = f"+{count:,}", f"{count // 1000}k" if count >= 1000 else str(count)
            text, size = squeezed(wordings, margin, LEGIBLE)
            for line, down in ((arrow, -0.5), (text, 0.5)):
                at = QPointF(x, first.center().y() + down * size)
                canvas.text(line, at, size, canvas.theme.finished, bold=line == arrow)


@lru_cache(maxsize=256)
def abridged(code: str, width: float, size: float) -> str:
    """`sort([5, 2, 4, 7])` becomes `sort([5, 2, …])`. With no such cut, it is left whole."""
    if text_width(code, size, mono=True) <= width:
        return code
    best, closers = code, ""
    for place, letter in enumerate(code):
        if letter in _CLOSING:
            closers = _CLOSING[letter] + closers
        elif closers.startswith(letter):
            closers = closers[1:]
        if closers and (letter in _CLOSING or code.startswith((", ", "; "), max(0, place - 1))):
            cut = f"{code[: place + 1]}…{closers}"
            if text_width(cut, size, mono=True) > width:
                break
            best = cut
    return best
