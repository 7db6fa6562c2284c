import pytest
from pypdf import PdfReader
from PySide6.QtCore import QRectF

from recursion_desktop.drawing.theme import THEMES
from recursion_desktop.export.pdf import writing_pdf


def test_a_shape_after_a_faded_one_of_its_colour_is_solid(tmp_path):
    theme, square = THEMES["light"], QRectF(10, 10, 20, 20)
    with writing_pdf(tmp_path / "a.pdf", "", QRectF(0, 0, 100, 100), theme) as pdf:
        canvas = pdf.new_page()
        canvas.box(square, theme.text)
        with canvas.faded(0.2):
            canvas.box(square, theme.text)
        canvas.box(square, theme.text)

    [page] = PdfReader(tmp_path / "a.pdf").pages
    states, opacity, filled = page["/Resources"]["/ExtGState"], 1, []
    for operands, operator in page.get_contents().operations:
        if operator == b"gs":
            opacity = states[operands[0]].get("/ca", opacity)
        elif operator in (b"f", b"f*"):
            filled.append(opacity)
    assert filled == pytest.approx([1, 0.2, 1], abs=0.01)
