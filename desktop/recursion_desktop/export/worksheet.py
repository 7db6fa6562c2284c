"""The questions and blank trees on paper, and their answer key. Both are black and white."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF

from recursion_core.errors import InputError
from recursion_core.lessons.lesson import Lesson
from recursion_core.progress import Progress
from recursion_core.tracing import Question
from recursion_core.tracing.route import Stop
from recursion_desktop.drawing.canvas import Align, Canvas, centred
from recursion_desktop.drawing.text import text_width
from recursion_desktop.drawing.theme import BLACK_AND_WHITE
from recursion_desktop.export.document import Export
from recursion_desktop.export.options import DEFAULTS, Options
from recursion_desktop.export.pages import StagedSlide, staged_slides
from recursion_desktop.export.pdf import writing_pdf
from recursion_desktop.pages.layout import STAGES_ONLY, divided
from recursion_desktop.pages.page import Page
from recursion_desktop.pages.painting import paint_page
from recursion_desktop.pages.slides.frame import Frame
from recursion_desktop.pages.slides.prose import Prose
from recursion_desktop.pages.slides.question import QuestionPage

_QUESTIONS_OF_A_LONE_SLIDE = 3
_QUESTIONS_LOOKED_AT = 500
_A4 = QRectF(0, 0, 794, 1123)
_BODY = QRectF(48, 92, 698, 976)
_PICTURE_SCALE = 0.72
_FILL_IN = "Fill in the tree. If the search skips a branch, cross it out."


class Exercise(Struct, frozen=True):
    number: int
    blank: Page
    solved: Page
    question: Question | None  # None for a picture to fill in.


Sheet = list[Exercise]


class Worksheet(Export[Sheet]):
    title, ending, unit, most = "Worksheet", ".pdf", "page", 500
    purpose, flag = "Tasks for students to do on paper", "--worksheet"
    with_answers = False

    def __init__(self, lesson: Lesson, progress: Progress, options: Options = DEFAULTS) -> None:
        super().__init__(lesson, progress, options)
        if not self.length:
            raise InputError(
                "There is no Predict question and no blank tree to put on a worksheet."
            )

    def parts(self, progress: Progress) -> Iterator[Sheet]:
        exercises = self._exercises(progress)
        while sheet := list(islice(exercises, 2)):
            yield sheet

    def _exercises(self, progress: Progress) -> Iterator[Exercise]:
        # A lesson that never turns Predict on has all its slides asked about.
        ask_all = not any(slide.view.predict for slide in self.lesson.slides)
        # A later picture of a run shows the answers before it, so a lesson asks once a slide.
        most = _QUESTIONS_OF_A_LONE_SLIDE if len(self.lesson.slides) == 1 else 1
        number = 0
        for staged in staged_slides(self.lesson, progress):
            if staged.slide.question:
                number += 1
                blank, *later = staged.content_pages
                yield Exercise(number, blank, later[0] if later else blank, staged.words.question)
            for asked, answered in _stops(staged, ask_all, most):
                number += 1
                yield Exercise(number, staged.page(asked), staged.page(answered), asked.asked)

    def write(self, path: Path, parts: Iterator[Sheet]) -> None:
        with writing_pdf(path, f"{self.lesson.title}: {self.title}", _A4, BLACK_AND_WHITE) as pdf:
            for sheet in parts:
                canvas = pdf.new_page()
                self._paint_margins(canvas, pdf.pages)
                for exercise, room in zip(sheet, divided(_BODY, [1, 1], down=True), strict=False):
                    self._paint_exercise(canvas, room, exercise)

    def _paint_margins(self, canvas: Canvas, page: int) -> None:
        left, right = QPointF(_BODY.left(), 56), QPointF(_BODY.right(), 56)
        aside = self.title if self.with_answers or page > 1 else "Name: " + "_" * 24
        used = canvas.text(aside, right, 14, align=Align.RIGHT)
        canvas.text(
            self.lesson.title,
            left,
            20,
            bold=True,
            align=Align.LEFT,
            width=_BODY.width() - used - 20,
        )
        canvas.line(left + QPointF(0, 22), right + QPointF(0, 22), canvas.theme.text, 1)
        canvas.text(f"{page} / {self.length}", QPointF(_A4.center().x(), _BODY.bottom() + 14), 12)

    def _paint_exercise(self, canvas: Canvas, room: QRectF, exercise: Exercise) -> None:
        def band(top: float, height: float) -> QRectF:
            return QRectF(room.left(), room.top() + top, room.width(), height)

        if exercise.blank.content:
            self._paint_own_question(canvas, room, exercise)
            return
        question, (each, now, _) = exercise.question, next(exercise.blank.sides())
        task = question.prompt if question else _FILL_IN
        canvas.paragraph(exercise.blank.heading, band(0, 18), 12, canvas.theme.finished)
        canvas.paragraph(f"{exercise.number}.  {task}", band(16, 26), 16, bold=True)
        canvas.paragraph(each.caption(now).text, band(41, 22), 13)

        picture = band(66, room.height() - 126)
        canvas.painter.save()
        canvas.painter.translate(picture.topLeft())
        canvas.painter.scale(_PICTURE_SCALE, _PICTURE_SCALE)
        page = exercise.solved if self.with_answers else exercise.blank
        paint_page(canvas, QRectF(QPointF(), picture.size() / _PICTURE_SCALE), page, STAGES_ONLY)
        canvas.painter.restore()

        choices, reason = band(room.height() - 56, 24), band(room.height() - 32, 26)
        if question:
            self._paint_choices(canvas, choices, question)
        if self.with_answers:
            canvas.paragraph(next(page.sides())[2].text, reason if question else choices, 13)
        elif question:
            _paint_blank(canvas, reason, "Why?")

    def _paint_own_question(self, canvas: Canvas, room: QRectF, exercise: Exercise) -> None:
        content = (exercise.solved if self.with_answers else exercise.blank).content
        assert isinstance(content, QuestionPage)
        heading = Prose.literal(f"{exercise.number}. {exercise.blank.heading}", bold=True)
        frame = Frame(heading, "", Prose(()))
        replace(content, frame=frame).paint(canvas, room.adjusted(-40, 0, 40, -70))
        if not self.with_answers:
            for label, up in (("Answer:", 60), ("Why?", 32)):
                _paint_blank(
                    canvas, QRectF(room.left(), room.bottom() - up, room.width(), 26), label
                )

    def _paint_choices(self, canvas: Canvas, band: QRectF, question: Question) -> None:
        widths = [text_width(choice.label, 14, bold=True) + 42 for choice in question.choices]
        if sum(widths) > band.width():
            _paint_blank(
                canvas, band, "Answer:", question.answer.label if self.with_answers else ""
            )
            return
        at = QPointF(band.left() + 7, band.center().y())
        for choice, width in zip(question.choices, widths, strict=True):
            ticked = self.with_answers and choice == question.answer
            ink = canvas.theme.text
            canvas.box(centred(at, 13, 13), ink if ticked else None, ink, 1.2, radius=2)
            canvas.text(choice.label, at + QPointF(13, 0), 14, bold=ticked, align=Align.LEFT)
            at += QPointF(width, 0)


class AnswerKey(Worksheet):
    title, with_answers = "Answer key", True
    purpose, flag = "The worksheet, filled in", "--answers"


def _paint_blank(canvas: Canvas, band: QRectF, label: str, answer: str = "") -> None:
    at = QPointF(band.left(), band.center().y())
    at += QPointF(canvas.text(label, at, 14, align=Align.LEFT) + 8, 0)
    canvas.text(answer, at, 14, bold=True, align=Align.LEFT, width=band.right() - at.x())
    canvas.line(at + QPointF(0, 10), QPointF(band.right(), at.y() + 10), canvas.theme.line, 0.7)


def _stops(staged: StagedSlide, ask_all: bool, most: int) -> list[tuple[Stop, Stop]]:
    """Each exercise of a slide, unsolved and solved. Questions are spread evenly over it."""
    if staged.route is None:
        return []
    route, first = staged.route, staged.prepared[0]
    if first.stage.fill_in and len(staged.prepared) == 1:
        carries_on = route.steps[0] > 0 and not staged.opens_section  # Its tree is printed already.
        return [] if carries_on else [(Stop(0), Stop(first.recording.last))]
    asking = replace(route, predict=route.predict or ask_all)
    found = list(islice(asking.questions(route.steps[0], route.steps[-1]), _QUESTIONS_LOOKED_AT))
    count = min(len(found), most)
    chosen = (found[(2 * n + 1) * len(found) // (2 * count)] for n in range(count))
    return [(Stop(step, asked=q), Stop(q.revealed_at, answered=q)) for step, q in chosen]
