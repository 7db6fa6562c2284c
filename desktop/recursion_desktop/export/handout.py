"""The lesson in a few pages: each section's text, one picture, its code and its takeaways."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QImage

from recursion_core.errors import InputError
from recursion_core.lessons import markdown
from recursion_core.lessons.lesson import Lesson, Slide
from recursion_core.lessons.markdown import Paragraph, Span, parse, parse_line, reveals
from recursion_core.progress import Progress
from recursion_core.tasks.task import Code
from recursion_core.tracing.route import Stop
from recursion_desktop.drawing.images import decoded, fitted, paint_image
from recursion_desktop.export.pages import stage_slide
from recursion_desktop.export.paper.boxes import Box, paginated, side_by_side, stacked
from recursion_desktop.export.paper.figures import stage_box
from recursion_desktop.export.paper.questions import question_boxes
from recursion_desktop.export.paper.sheets import Printed, Sheet
from recursion_desktop.export.paper.words import code_box, framed, plain, set_prose
from recursion_desktop.pages.page import Page
from recursion_desktop.pages.slides.prose import Prose

_GAP = 6
_STAGE_SCALE, _STAGE_HEIGHT = 0.56, 420
_MOST_CODE_LINES = 45
_LONGEST_KEPT_WHOLE = 0.7  # Of a page. A longer section may run on to the next.
# What is tried in turn until the handout fits: a scale, and whether there are pictures.
_ATTEMPTS = ((1, True), (0.92, True), (0.85, True), (0.78, True), (1, False), (0.78, False))


class _Shot(Struct, frozen=True):
    """A moment of a demo."""

    slide: int
    step: int
    caption: str


class _Section(Struct, frozen=True):
    heading: Prose
    texts: list[Prose | Slide]  # A slide stands for its question. A page may end after any.
    picture: _Shot | tuple[QImage, str] | None
    code: Code | None
    takeaways: list[Prose]


class Handout(Printed):
    title, most = "Handout", 8
    purpose = "At most eight pages: each section’s text, picture, code and takeaway"
    flag, takes = "--handout", ("paper",)

    def lay_out(self, progress: Progress) -> list[Sheet]:
        sections, body = list(_sections(self.lesson, progress)), self.body
        if not sections:
            raise InputError("This lesson has only headings, so a handout would be empty.")
        for scale, has_pictures in _ATTEMPTS:
            boxes: list[Box] = []
            for section in sections:
                parts = list(self._boxes(section, body.width() / scale, has_pictures, progress))
                whole = stacked(parts, _GAP)
                is_short = whole.height * scale < _LONGEST_KEPT_WHOLE * body.height()
                boxes += (box.scaled(scale) for box in ([whole] if is_short else parts))
            pages = paginated(boxes, body.height(), _GAP * scale, squeeze=0.95)
            if len(pages) <= self.most:
                if not has_pictures:
                    self.warnings.append(f"The pictures are left out, to fit {self.most} pages.")
                return [Sheet(p, self.title, f"{n} / {len(pages)}") for n, p in enumerate(pages, 1)]
        raise InputError(
            f"The lesson does not fit a handout of {self.most} pages, even in small type and "
            "without pictures: split it in two."
        )

    def _boxes(
        self, section: _Section, width: float, has_pictures: bool, progress: Progress
    ) -> Iterator[Box]:
        progress.check()
        heading = stacked((Box(0, 8), set_prose(section.heading, width, 17)))
        yield replace(heading, keeps_with_next=True)
        for text in section.texts:
            if isinstance(text, Slide):
                yield stacked(question_boxes(text, width, key=False, progress=progress), 3)
            else:
                yield set_prose(text, width)
        row = [code_box(section.code, key=True).within(width * 0.46)] if section.code else []
        if section.picture and has_pictures:
            room = width - sum(box.width + 12 for box in row)
            row.insert(0, self._picture_box(section.picture, room, progress))
        if row:
            yield replace(side_by_side(row, width), keeps_with_next=bool(section.takeaways))
        if section.takeaways:
            yield framed(stacked((set_prose(t, width - 14) for t in section.takeaways), 4), 7)

    def _picture_box(
        self, picture: _Shot | tuple[QImage, str], width: float, progress: Progress
    ) -> Box:
        if isinstance(picture, _Shot):
            page = partial(_page_of, self.lesson, picture, progress)
            box = stage_box(page, width / _STAGE_SCALE, _STAGE_HEIGHT).scaled(_STAGE_SCALE)
            caption = picture.caption
        else:
            image, caption = picture
            size = fitted(image, QSizeF(width, _STAGE_HEIGHT * _STAGE_SCALE))
            room = QRectF(0, 0, width, size.height())
            box = Box(width, room.height(), lambda canvas: paint_image(canvas, room, image))
        return stacked((box, plain(caption, width, 11)), 3)


def _page_of(lesson: Lesson, shot: _Shot, progress: Progress) -> Page:
    return replace(stage_slide(lesson, shot.slide, progress).page(Stop(shot.step)), heading="")


def _sections(lesson: Lesson, progress: Progress) -> Iterator[_Section]:
    count = len(lesson.slides)
    starts = [index for index in range(count) if lesson.opens_section(index)]
    listed: set[Code | None] = set()
    for start, stop in pairwise([*starts, count]):
        progress.report("Choosing the pictures", start / count)
        slides = lesson.slides[start:stop]
        texts = [text for slide in slides for text in _texts(slide, progress)]
        takeaways = [
            Prose(parse_line(takeaway), None, progress, bold=True)
            for takeaway in dict.fromkeys(slide.takeaway for slide in slides if slide.takeaway)
        ]
        picture, code = _picture_and_code(lesson, range(start, stop), progress)
        is_printed = any(map(_quotes_code, slides)) or code in listed
        listed.add(code)
        if texts or picture or takeaways:
            heading = _heading(lesson, start, progress)
            yield _Section(heading, texts, picture, None if is_printed else code, takeaways)


def _texts(slide: Slide, progress: Progress) -> list[Prose | Slide]:
    """A question often states the problem that the sections after it solve."""
    if slide.question:
        return [slide]
    return [Prose(group, slide.images, progress) for group in reveals(parse(slide.text or ""))]


def _quotes_code(slide: Slide) -> bool:
    text = slide.question.prompt if slide.question else slide.text or ""
    return any(isinstance(block, markdown.Code) for block in parse(text))


def _heading(lesson: Lesson, index: int, progress: Progress) -> Prose:
    slide = lesson.slides[index]
    if slide.heading and not slide.scenes:
        return Prose(parse_line(slide.heading), None, progress, bold=True)
    return Prose((Paragraph((Span(lesson.heading_of(index)),)),), bold=True)


def _tells(slide: Slide) -> tuple[bool, ...]:
    """The slide that the section's point rests on; then one that shows the whole of a run."""
    return bool(slide.takeaway), bool(slide.picture), slide.end is None, slide.view.code


def _picture_and_code(
    lesson: Lesson, indices: range, progress: Progress
) -> tuple[_Shot | tuple[QImage, str] | None, Code | None]:
    slides = lesson.slides
    shown = [index for index in indices if slides[index].scenes or slides[index].picture]
    if not shown:
        return None, None
    chosen = max(reversed(shown), key=lambda index: _tells(slides[index]))
    with_code = [i for i in shown if len(slides[i].scenes) == 1 and slides[i].view.code]
    if own := slides[chosen].picture:
        image = decoded(own.data)
        code = _code(stage_slide(lesson, with_code[-1], progress).last_page) if with_code else None
        return None if image is None else (image, own.description), code
    page = stage_slide(lesson, chosen, progress).last_page
    shows_code = any(slides[index].scenes == slides[chosen].scenes for index in with_code)
    return _Shot(chosen, page.stop.step, _caption(page)), _code(page) if shows_code else None


def _code(page: Page) -> Code | None:
    (scene,) = page.prepared
    lines, faulty = scene.recording.listing.lines, scene.recording.listing.changed
    is_shown = scene.stage.shows_code and not scene.notes.hides_code
    return Code(lines, faulty) if is_shown and 0 < len(lines) <= _MOST_CODE_LINES else None


def _caption(page: Page) -> str:
    if not page.is_pair:
        return next(page.sides()).caption.text
    return "\n".join(
        f"{scene.recording.title} ({scene.counters(now)}). {said.text}"
        for scene, now, said in page.sides()
    )
