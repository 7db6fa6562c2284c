"""A lesson as the pages that the clicker would show, one after another."""

from collections.abc import Iterator

from msgspec import Struct

from recursion_core.errors import InputError
from recursion_core.lessons.lesson import Lesson, Slide
from recursion_core.progress import Progress
from recursion_core.tracing.route import Route, Stop
from recursion_desktop.pages.page import Page
from recursion_desktop.pages.section import section_page
from recursion_desktop.stages.prepared import PreparedScene, playable_steps, prepare_scenes


class StagedSlide(Struct, frozen=True):
    slide: Slide
    heading: str  # Its own, or the last one before it.
    opens_section: bool
    prepared: tuple[PreparedScene, ...]
    route: Route
    position: str  # Such as "5 of 24".

    def page(self, stop: Stop) -> Page:
        view = self.slide.view
        return Page(self.prepared, stop, view, heading=self.heading, position=self.position)

    def pages(self, progress: Progress) -> Iterator[Page]:
        for stop in self.route:
            progress.check()
            yield self.page(stop)


def staged_slides(lesson: Lesson, progress: Progress) -> Iterator[StagedSlide]:
    """One at a time, so that a long lesson takes no more memory than its largest slide."""
    for index, slide in enumerate(lesson.slides):
        try:
            prepared = prepare_scenes(slide.scenes, slide.view.stage, progress)
        except InputError as error:
            raise InputError(f"Slide {index + 1}: {error}") from error
        recordings = tuple(each.recording for each in prepared)
        steps = playable_steps(prepared, slide.steps(recordings))
        route = Route(recordings, steps, slide.view.step_size, slide.view.predict)
        position = f"{index + 1} of {len(lesson.slides)}" if len(lesson.slides) > 1 else ""
        heading, opens_section = lesson.heading_of(index), lesson.opens_section(index)
        yield StagedSlide(slide, heading, opens_section, prepared, route, position)


def pages(lesson: Lesson, progress: Progress) -> Iterator[Page]:
    """A lone slide needs no page for its heading."""
    for index, staged in enumerate(staged_slides(lesson, progress)):
        if staged.opens_section and len(lesson.slides) > 1:
            yield section_page(lesson, index)
        yield from staged.pages(progress)
