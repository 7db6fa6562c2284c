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


class _Order(NamedTuple):
    scenes: tuple[Scene, ...]
    stage: str


def _order(slide: Slide) -> _Order:
    return _Order(slide.scenes, slide.view.stage)


class SlideCache(QObject):
    stocked = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.jobs = Jobs(self)
        self._wanted: list[_Order] = []
        self._stock: list[tuple[_Order, Recorded]] = []  # A scene cannot be a key: it has a dict.
        self._making: _Order | None = None
        self.jobs.failed.connect(self._fail)
        self.jobs.cancelled.connect(self._give_up)

    def get(self, slide: Slide) -> Recorded | None:
        return self._find(_order(slide))

    def want(self, slides: Sequence[Slide]) -> None:
        """Record these, the most urgent first, and drop the rest."""
        self._wanted = [_order(slide) for slide in slides]
        self._stock = [entry for entry in self._stock if entry[0] in self._wanted]
        self._work()

    def retry(self, slide: Slide) -> None:
        """Forget that a slide failed or was cancelled."""
        if isinstance(self.get(slide), str):
            self._stock = [entry for entry in self._stock if entry[0] != _order(slide)]

    def _find(self, order: _Order) -> Recorded | None:
        return next((recorded for made, recorded in self._stock if made == order), None)

    def _work(self) -> None:
        missing = [order for order in self._wanted if self._find(order) is None]
        if not missing:
            self._making = None
            self.jobs.cancel()
        elif missing[0] != self._making:
            self._making = missing[0]
            self.jobs.start(partial(prepare_scenes, *missing[0]), self._store)

    def _store(self, recorded: Recorded) -> None:
        if self._making:
            self._stock.append((self._making, recorded))
            self._making = None
            self.stocked.emit()
            self._work()

    def _fail(self, error: Exception) -> None:
        self._store(describe_failure(error))

    def _give_up(self) -> None:
        self._store("Its recording was cancelled.")
