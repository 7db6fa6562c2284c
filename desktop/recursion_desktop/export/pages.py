"""A lesson as the pages that the clicker would show, one after another."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from recursion_core.errors import InputError
from recursion_core.lessons.lesson import Lesson, Slide
from recursion_core.progress import Progress
from recursion_core.tracing.route import Route, Stop
from recursion_desktop.pages.page import Page
from recursion_desktop.pages.section import section_page
from recursion_desktop.pages.slides.prepared import PreparedWords
from recursion_desktop.stages.prepared import PreparedScene, playable_steps, prepare_scenes


class StagedSlide(Struct, frozen=True):
    slide: Slide
    heading: str  # Its own, or the last one before it.
    opens_section: bool
    position: str  # Such as "5 of 24".
    heading_page: Page | None  # Which comes before its own pages.
    words: PreparedWords
    # A demo has scenes and a route. A text, a question or a picture has its pages ready.
    prepared: tuple[PreparedScene, ...] = ()
    route: Route | None = None
    content_pages: Sequence[Page] = ()

    def page(self, stop: Stop) -> Page:
        """Of a demo."""
        view = self.slide.view
        return Page(self.prepared, stop, view, heading=self.heading, position=self.position)

    @property
    def last_page(self) -> Page:
        """With everything shown, the takeaway too."""
        if self.route is None:
            return self.content_pages[-1]
        return replace(self.page(Stop(self.route.steps[-1])), takeaway=self.words.takeaway or None)

    def pages(self, progress: Progress) -> Iterator[Page]:
        for page in self.content_pages if self.route is None else map(self.page, self.route):
            progress.check()
            yield page
        if self.route and self.words.takeaway:
            yield self.last_page


def stage_slide(lesson: Lesson, index: int, progress: Progress) -> StagedSlide:
    """A lone slide needs no page for its heading."""
    slide = lesson.slides[index]
    has_page = lesson.has_heading_page(index) and len(lesson.slides) > 1
    staged = StagedSlide(
        slide,
        lesson.heading_of(index),
        lesson.opens_section(index),
        lesson.position_of(index),
        section_page(lesson, index) if has_page else None,
        PreparedWords(slide, progress),
    )
    if not slide.scenes:
        return replace(staged, content_pages=staged.words.pages(lesson, index))
    try:
        prepared = prepare_scenes(slide.scenes, slide.view.stage, progress)
    except InputError as error:
        raise InputError(f"Slide {index + 1}: {error}") from error
    recordings = tuple(each.recording for each in prepared)
    steps, view = playable_steps(prepared, slide.steps(recordings)), slide.view
    route = Route(recordings, steps, view.step_size, view.predict, slide.asked_steps(recordings[0]))
    return replace(staged, prepared=prepared, route=route)


def staged_slides(lesson: Lesson, progress: Progress) -> Iterator[StagedSlide]:
    """One at a time, so that a long lesson takes no more memory than its largest slide."""
    return (stage_slide(lesson, index, progress) for index in range(len(lesson.slides)))


class Press(NamedTuple):
    """One press of the clicker."""

    page: Page
    staged: StagedSlide
    is_first: bool  # Of its slide.


def presses(lesson: Lesson, progress: Progress) -> Iterator[Press]:
    for staged in staged_slides(lesson, progress):
        opening = [staged.heading_page] if staged.heading_page else []
        for place, page in enumerate(chain(opening, staged.pages(progress))):
            yield Press(page, staged, place == 0)
