"""The lecturer's own question, with a box to tick for each choice."""

from collections.abc import Iterator
from string import ascii_uppercase

from PySide6.QtCore import QPointF, QRectF

from recursion_core.lessons.lesson import Slide
from recursion_core.lessons.markdown import parse, parse_line
from recursion_core.progress import Progress
from recursion_desktop.drawing.canvas import Align, Canvas
from recursion_desktop.export.paper.boxes import Box
from recursion_desktop.export.paper.words import SIZE, set_prose
from recursion_desktop.pages.slides.prose import Prose

_INDENT = 42  # Of a choice.


def question_boxes(slide: Slide, width: float, key: bool, progress: Progress) -> Iterator[Box]:
    question = slide.question
    assert question
    yield set_prose(Prose(parse(question.prompt), slide.images, progress), width)
    for place, choice in enumerate(question.choices):
        words = set_prose(Prose(parse_line(choice), slide.images, progress), width - _INDENT)
        yield _choice_box(place, words, key and question.answer == place + 1)
    if key:
        if question.answer is not None and not question.choices:
            yield set_prose(Prose(parse_line(str(question.answer)), slide.images, bold=True), width)
        yield set_prose(Prose(parse(question.why), slide.images, progress), width)


def _choice_box(place: int, words: Box, is_ticked: bool) -> Box:
    def draw(canvas: Canvas) -> None:
        ink = canvas.theme.text
        canvas.box(QRectF(1, 2, 13, 13), None, ink, 1, radius=2)
        if is_ticked:
            canvas.text("✓", QPointF(8, 8), 16, bold=True)
        canvas.text(ascii_uppercase[place], QPointF(22, 8.5), SIZE, bold=True, align=Align.LEFT)
        words.paint(canvas, QPointF(_INDENT, 0))

    return Box(_INDENT + words.width, max(words.height, 17), draw)
