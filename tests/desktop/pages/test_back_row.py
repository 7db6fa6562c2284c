"""What a lecture turns on is drawn large, where a page has the room."""

import pytest

from recursion_core.lessons.lesson import Lesson, Slide, View
from recursion_core.progress import Progress
from recursion_core.tracing import Scene
from recursion_desktop.drawing.canvas import Canvas
from recursion_desktop.drawing.theme import THEMES
from recursion_desktop.export.pages import stage_slide
from recursion_desktop.export.painting import page_image


@pytest.mark.parametrize(
    ("scene", "end", "begins"),
    [
        (Scene("your-code", {"example": "print_before_and_after"}), None, "down 3"),
        (Scene("your-code", {"example": "bug_no_base_case"}), None, "factorial(0)"),
        (Scene("strassen"), None, "p1 = "),
        (Scene("game-tree"), 1, "α "),
        (Scene("dependencies"), None, "Order"),
    ],
)
def test_words_that_matter_grow_with_their_room(qapp, monkeypatch, scene, end, begins):
    sizes, write = [], Canvas.text

    def note(canvas, text, at, size, *more, **style):
        if text.startswith(begins):
            sizes.append(size * canvas.painter.transform().m11())
        return write(canvas, text, at, size, *more, **style)

    slide = Slide((scene,), view=View(code=False, stack=False), end=end)
    page = stage_slide(Lesson("Title", (slide,)), 0, Progress()).last_page
    monkeypatch.setattr(Canvas, "text", note)
    page_image(page, THEMES["light"], 1)
    assert sizes and min(sizes) >= 20
