"""A lesson as the pages that the clicker would show, one after another."""

from collections.abc import Iterator

from msgspec import Struct

from recursion_core.errors import InputError
from recursion_core.lessons.lesson import Lesson, Slide
from recursion_core.progress import Progress
from recursion_core.tracing import Caption, Snapshot
from recursion_core.tracing.route import Route, Stop
from recursion_desktop.stages.prepared import PreparedScene, prepare_scenes


class StagedSlide(Struct, frozen=True):
    slide: Slide
    heading: str  # Its own, or the last one before it.
    opens_section: bool
    prepared: tuple[PreparedScene, ...]
    route: Route
    position: str = ""  # Such as "5 of 24".


class Page(Struct, frozen=True):
    source: StagedSlide
    stop: Stop

    @property
    def is_first(self) -> bool:
        """Of its slide."""
        return self.stop == Stop(self.source.route.steps[0])

    def sides(self) -> Iterator[tuple[PreparedScene, Snapshot, Caption]]:
        for each in self.source.prepared:
            now = each.recording.at(self.stop.step)
            yield each, now, self.stop.caption or each.caption(now)


def staged_slides(lesson: Lesson, progress: Progress) -> Iterator[StagedSlide]:
    """One at a time, so that a long lesson takes no more memory than its largest slide."""
    for index, slide in enumerate(lesson.slides):
        try:
            prepared = prepare_scenes(slide.scenes, slide.view.stage, progress)
        except InputError as error:
            raise InputError(f"Slide {index + 1}: {error}") from error
        recordings = tuple(each.recording for each in prepared)
        steps = slide.steps(recordings)
        if not any(each.stage.follows_steps for each in prepared):
            steps = steps[-1:]
        route = Route(recordings, steps, slide.view.step_size, slide.view.predict)
        position = f"{index + 1} of {len(lesson.slides)}" if len(lesson.slides) > 1 else ""
        heading, opens_section = lesson.heading_of(index), lesson.opens_section(index)
        yield StagedSlide(slide, heading, opens_section, prepared, route, position)


def pages(lesson: Lesson, progress: Progress) -> Iterator[Page]:
    for staged in staged_slides(lesson, progress):
        for stop in staged.route:
            progress.check()
            yield Page(staged, stop)
