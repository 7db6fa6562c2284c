"""Slides recorded ahead of time. Only the few that are wanted are kept, for they can be large."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from recursion_core.lessons.lesson import Slide
from recursion_core.tracing import Scene
from recursion_desktop.stages.prepared import PreparedScene, prepare_scenes
from recursion_desktop.workspace.failures import describe_failure
from recursion_desktop.workspace.jobs import Jobs

Recorded = tuple[PreparedScene, ...] | str  # Or why it could not be.


class _Request(NamedTuple):
    scenes: tuple[Scene, ...]
    stage: str


def _request(slide: Slide) -> _Request:
    return _Request(slide.scenes, slide.view.stage)


class SlideCache(QObject):
    recorded = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.jobs = Jobs(self)
        self._wanted: list[_Request] = []
        self._kept: list[tuple[_Request, Recorded]] = []  # A scene cannot be a key: it has a dict.
        self._recording: _Request | None = None
        self.jobs.failed.connect(self._fail)
        self.jobs.cancelled.connect(self._give_up)

    def get(self, slide: Slide) -> Recorded | None:
        return self._find(_request(slide))

    def want(self, slides: Sequence[Slide]) -> None:
        """Record these, the most urgent first, and drop the rest."""
        self._wanted = [_request(slide) for slide in slides]
        self._kept = [entry for entry in self._kept if entry[0] in self._wanted]
        self._work()

    def retry(self, slide: Slide) -> None:
        """Forget that a slide failed or was cancelled."""
        if isinstance(self.get(slide), str):
            self._kept = [entry for entry in self._kept if entry[0] != _request(slide)]

    def _find(self, request: _Request) -> Recorded | None:
        return next((recorded for made, recorded in self._kept if made == request), None)

    def _work(self) -> None:
        missing = [request for request in self._wanted if self._find(request) is None]
        if not missing:
            self._recording = None
            self.jobs.cancel()
        elif missing[0] != self._recording:
            self._recording = missing[0]
            self.jobs.start(partial(prepare_scenes, *missing[0]), self._store)

    def _store(self, recorded: Recorded) -> None:
        if self._recording:
            self._kept.append((self._recording, recorded))
            self._recording = None
            self.recorded.emit()
            self._work()

    def _fail(self, error: Exception) -> None:
        self._store(describe_failure(error))

    def _give_up(self) -> None:
        self._store("Its recording was cancelled.")
