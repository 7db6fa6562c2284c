from concurrent.futures import ThreadPoolExecutor

import pytest
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from recursion_desktop.drawing.canvas import Align, Canvas
from recursion_desktop.drawing.theme import THEMES, load_fonts

THEME = THEMES["light"]


def written(text, size, mono, scale):
    image = QImage(900, 240, QImage.Format.Format_RGB32)
    image.fill(THEME.card)
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        canvas = Canvas(painter, THEME, QRectF(image.rect()))
        canvas.text(text, QPointF(10.25, 60), size, mono=mono, align=Align.LEFT)
    return image


@pytest.mark.parametrize(
    "text",
    ["≤ ≈−6 α", "  a <= b ", "<b>x</b> &y", "שלום abc", "東京 ✓", "a\tb", "a\nb", "a\u2028b"],
)
@pytest.mark.parametrize(
    ("size", "mono", "scale"), [(16, False, 1), (15, True, 1.5), (70, False, 2)]
)
def test_kept_glyphs_look_like_the_text_that_a_worker_writes(qapp, text, size, mono, scale):
    load_fonts()
    with ThreadPoolExecutor(1) as worker:
        afresh = worker.submit(written, text, size, mono, scale).result()
    assert written(text, size, mono, scale) == afresh != written("", size, mono, scale)
