"""Slides recorded ahead of time. Only the few that are wanted are kept, for they can be large."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from recursion_core.lessons.lesson import Slide
from recursion_core.progress import Progress
from recursion_core.tracing import Scene
from recursion_desktop.pages.slides.prepared import PreparedWords
from recursion_desktop.stages.prepared import PreparedScene, prepare_scenes
from recursion_desktop.workspace.failures import describe_failure
from recursion_desktop.workspace.jobs import Jobs

Recorded = tuple[PreparedScene, ...] | str  # Or why it could not be.


class _Run(NamedTuple):
    scenes: tuple[Scene, ...]
    stage: str


_Request = _Run | Slide  # A slide stands for its words, which can change without a new run.


def _requests(slide: Slide) -> list[_Request]:
    if not slide.scenes:
        return [replace(slide, notes="")]
    run = _Run(slide.scenes, slide.view.stage)
    return [run, Slide(text="", takeaway=slide.takeaway)] if slide.takeaway else [run]


def _prepare(request: _Request, progress: Progress) -> Recorded | PreparedWords:
    if isinstance(request, Slide):
        return PreparedWords(request, progress)
    return prepare_scenes(*request, progress)


class SlideCache(QObject):
    recorded = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.jobs = Jobs(self)
        self._wanted: list[_Request] = []
        # A scene cannot be a key: it has a dict.
        self._kept: list[tuple[_Request, Recorded | PreparedWords]] = []
        self._recording: _Request | None = None
        self.jobs.failed.connect(self._fail)
        self.jobs.cancelled.connect(self._give_up)

    def get(self, slide: Slide) -> Recorded | PreparedWords | None:
        """A demo's scenes, or the words of any other slide."""
        return self._find(_requests(slide)[0])

    def words(self, slide: Slide) -> PreparedWords | None:
        """A demo has some only if it has a takeaway."""
        found = self._find(_requests(slide)[-1])
        return found if isinstance(found, PreparedWords) else None

    def want(self, slides: Sequence[Slide]) -> None:
        """Record these, the most urgent first, and drop the rest."""
        # A takeaway comes before its run, so that it is ready whenever the slide is.
        self._wanted = [request for slide in slides for request in reversed(_requests(slide))]
        self._kept = [entry for entry in self._kept if entry[0] in self._wanted]
        self._work()

    def retry(self, slide: Slide) -> None:
        """Forget that a slide failed or was cancelled."""
        failed = [each for each in _requests(slide) if isinstance(self._find(each), str)]
        self._kept = [entry for entry in self._kept if entry[0] not in failed]

    def _find(self, request: _Request) -> Recorded | PreparedWords | None:
        return next((recorded for made, recorded in self._kept if made == request), None)

    def _work(self) -> None:
        missing = [request for request in self._wanted if self._find(request) is None]
        if not missing:
            self._recording = None
            self.jobs.cancel()
        elif missing[0] != self._recording:
            self._recording = missing[0]
            self.jobs.start(partial(_prepare, missing[0]), self._store)

    def _store(self, recorded: Recorded | PreparedWords) -> None:
        if self._recording:
            self._kept.append((self._recording, recorded))
            self._recording = None
            self.recorded.emit()
            self._work()

    def _fail(self, error: Exception) -> None:
        self._store(describe_failure(error))

    def _give_up(self) -> None:
        self._store("Its recording was cancelled.")
