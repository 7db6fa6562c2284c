"""A slide's words and pictures made ready to paint, and its pages, one for each press."""

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage

from recursion_core.lessons.lesson import MAX_TEXT, Lesson, OwnQuestion, Slide
from recursion_core.lessons.markdown import (
    Block,
    Blocks,
    Image,
    Paragraph,
    parse,
    parse_line,
    plain_text,
)
from recursion_core.progress import Progress
from recursion_core.tracing import Choice, Question
from recursion_core.tracing.route import Stop
from recursion_desktop.drawing.images import decoded
from recursion_desktop.pages.page import Page
from recursion_desktop.pages.section import section_page
from recursion_desktop.pages.slides.frame import WIDE, Frame, takeaway_room
from recursion_desktop.pages.slides.prose import READABLE, Prose
from recursion_desktop.pages.slides.question import QuestionPage, QuestionWords, Votes
from recursion_desktop.pages.slides.text import PicturePage, TextPage

SlideContent = TextPage | QuestionPage | PicturePage

_TAKEAWAY_BAND = QRectF(0, 0, 1150, 62)


class PreparedWords:
    """All of a slide but its scenes. Making one is a worker's job."""

    def __init__(self, slide: Slide, progress: Progress) -> None:
        self._slide, self._progress = slide, progress
        self.problems: list[str] = []  # For the author.
        self.takeaway = self._prose(parse_line(slide.takeaway), bold=True)
        self.question: Question | None = None  # In plain text.
        self._heading = self._prose(
            () if slide.scenes else parse_line(slide.heading[:MAX_TEXT]), bold=True
        )
        frame = Frame(self._heading or Prose.literal("…"), "", self.takeaway)
        self._contents: list[SlideContent] = []
        if slide.question:
            self._contents += self._question_pages(frame, slide.question)
        elif slide.picture:
            image = decoded(slide.picture.data)
            self.problems += ["The picture cannot be read."] if image is None else []
            self._contents.append(PicturePage(frame, image, slide.picture.description))
        elif slide.text is not None:
            self._contents += self._text_pages(frame, parse(slide.text))
        self._check_lengths()

    @property
    def count(self) -> int:
        """Of its pages."""
        return len(self._contents) + bool(self._contents and self.takeaway)

    def pages(
        self, lesson: Lesson, index: int, votes: Votes = (), guess: int | None = None
    ) -> list[Page]:
        """A demo has none. `index` is the slide's place in the lesson."""
        slide, heading = self._slide, lesson.heading_of(index)
        if slide.text == "" and not self.takeaway:
            return [section_page(lesson, index)]
        carried = Prose.literal("" if slide.picture else heading, bold=True)
        frame = Frame(self._heading or carried, lesson.position_of(index), self.takeaway)
        contents = [replace(content, frame=frame) for content in self._contents]
        if contents and self.takeaway:
            contents.append(replace(contents[-1], frame=replace(frame, concluded=True)))
        pages = []
        for number, content in enumerate(contents):
            stop = Stop(number)
            if isinstance(content, QuestionPage):
                content = replace(content, votes=votes, guess=guess)
                if not content.frame.concluded:
                    stop = Stop(1, answered=self.question) if number else Stop(0, self.question)
            pages.append(Page(stop=stop, content=content, heading=heading, position=frame.position))
        return pages

    def _prose(self, blocks: Blocks, bold: bool = False) -> Prose:
        prose = Prose(blocks, self._slide.images, self._progress, bold)
        self.problems += prose.problems
        return prose

    def _text_pages(self, frame: Frame, blocks: Blocks) -> list[TextPage]:
        """An image that ends the text stands beside it."""
        beside: tuple[QImage, str] | None = None
        images = [block for block in blocks if isinstance(block, Image)]
        if images and images == [blocks[-1]]:
            image = decoded(self._slide.images.get(images[0].name, b""))
            if image is not None:
                beside, blocks = (image, plain_text(blocks[-1:])), blocks[:-1]
        prose = self._prose(blocks)
        counts = range(1, len(prose.groups) + 1) or [0]
        return [TextPage(frame, prose, shown, beside) for shown in counts]

    def _question_pages(self, frame: Frame, own: OwnQuestion) -> list[QuestionPage]:
        choices = tuple(self._prose(parse_line(choice)) for choice in own.choices)
        right = own.answer - 1 if choices and isinstance(own.answer, int) else None
        told = () if choices or own.answer is None else parse_line(str(own.answer))
        reason = self._prose((*map(_stressed, told), *parse(own.why)))
        words = QuestionWords(self._prose(parse(own.prompt)), choices, right, reason)
        offered = tuple(Choice(choice.plain(), place) for place, choice in enumerate(choices))
        answer = Choice(plain_text(told)) if right is None else offered[right]
        why = plain_text(parse(own.why))
        self.question = Question(words.prompt.plain(), offered, answer, why, revealed_at=1)
        if choices and right is None:
            self.problems.append("No choice is marked as the answer.")
        stages = (False, True) if reason or right is not None else (False,)
        return [QuestionPage(frame, words, revealed) for revealed in stages]

    def _check_lengths(self) -> None:
        last = self._contents[-1] if self._contents else None
        page = QRectF(QPointF(), WIDE)
        if isinstance(last, TextPage | QuestionPage) and last.text_size(page) < READABLE:
            self.problems.append("This is too long to read from the back: shorten it or split it.")
        if not self.takeaway.fits(READABLE, takeaway_room(_TAKEAWAY_BAND).size()):
            self.problems.append("The takeaway is too long for one line.")


def _stressed(block: Block) -> Block:
    return replace(block, level=3) if isinstance(block, Paragraph) else block
