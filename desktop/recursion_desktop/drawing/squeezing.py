"""What to say where there is too little room to say everything."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF

from recursion_desktop.drawing.canvas import Canvas
from recursion_desktop.drawing.text import LEGIBLE, fitting_size

SQUEEZED = 12  # Fewer words are better than text smaller than this.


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
