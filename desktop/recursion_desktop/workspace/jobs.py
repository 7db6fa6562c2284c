"""The one way in which work leaves the GUI thread."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QDeadlineTimer, QObject, QThread, Signal

from recursion_core.errors import Cancelled
from recursion_core.progress import Progress
from recursion_desktop.workspace.queue import InputQueue

T = TypeVar("T")

_STACK_BYTES = 64 * 1024 * 1024

# A running QThread that is destroyed aborts the process, so each is held here until it ends.
_running: set["Worker"] = set()


# Python runs one thread at a time, and Qt hands over the turn many times in the middle of a
# paint, so a worker that did not stand aside would double the time of a frame.
_not_painting = threading.Event()
_not_painting.set()
_LONGEST_WAIT = 0.03


def _give_way() -> None:
    time.sleep(0)  # Lets the GUI thread have its turn, if it is waiting for one.
    _not_painting.wait(_LONGEST_WAIT)


@contextmanager
def workers_standing_aside() -> Iterator[None]:
    _not_painting.clear()
    try:
        yield
    finally:
        _not_painting.set()


class Worker(QThread):
    reported = Signal(object, str, object)
    ended = Signal(object)

    def __init__(self, job: Callable[[Progress], Any]) -> None:
        super().__init__()
        self.setStackSize(_STACK_BYTES)
        self.progress = Progress(self._report, _give_way)
        self.result: Any = None
        self.error: Exception | None = None
        self._job: Callable[[Progress], Any] | None = job
        self.finished.connect(self._retire)

    def run(self) -> None:
        job, self._job = self._job, None
        assert job
        try:
            self.result = job(self.progress)
        except Cancelled:
            self.progress.cancelled.set()
        except Exception as error:
            self.error = error

    def _report(self, text: str, fraction: float | None) -> None:
        self.reported.emit(self, text, fraction)

    def _retire(self) -> None:
        self.wait()
        self.ended.emit(self)
        self.result = self.error = None
        _running.discard(self)


class Jobs(QObject):
    """Runs one job at a time. A new one cancels the last, whose result is never delivered."""

    busy_changed = Signal(bool)
    reported = Signal(str, object)  # What it is doing, and the fraction done or None.
    failed = Signal(object)  # The exception.
    cancelled = Signal()  # By `cancel`, not by a newer job.
    settled = Signal()  # After any ending has been dealt with, unless that started another job.

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._worker: Worker | None = None
        self._deliver: Callable[[Any], object] | None = None
        self.waiting = InputQueue(lambda: self.busy)

    @property
    def busy(self) -> bool:
        return self._worker is not None

    def start(self, job: Callable[[Progress], T], deliver: Callable[[T], object]) -> None:
        """Run `job` in a worker thread, then `deliver` its result on the GUI thread."""
        if self._worker:
            self._worker.progress.cancelled.set()
        self._worker, self._deliver = Worker(job), deliver
        self._worker.reported.connect(self._relay)
        self._worker.ended.connect(self._end)
        _running.add(self._worker)
        self._worker.start()
        self.busy_changed.emit(True)

    def when_settled(self, act: Callable[[], object]) -> None:
        """Act now, or in turn once no job is running. `cancel` drops what is waiting."""
        self.waiting.submit(act)

    def finish(self, milliseconds: int = -1) -> None:
        """Wait for a short job and deliver it now, unless it takes longer than that."""
        while (worker := self._worker) and worker.wait(QDeadlineTimer(milliseconds)):
            self._end(worker)

    def cancel(self) -> None:
        if self._worker:
            self.waiting.clear()
            self.abandon()
            self.cancelled.emit()
            self._settle()

    def abandon(self) -> None:
        """Stop the job without a word, as starting another does."""
        if self._worker:
            self._worker.progress.cancelled.set()
            self._worker = self._deliver = None
            self.busy_changed.emit(False)

    def _relay(self, worker: Worker, text: str, fraction: float | None) -> None:
        if worker is self._worker:
            self.reported.emit(text, fraction)

    def _end(self, worker: Worker) -> None:
        if worker is not self._worker or self._deliver is None:
            return
        deliver, self._worker, self._deliver = self._deliver, None, None
        self.busy_changed.emit(False)
        if worker.error:
            self.failed.emit(worker.error)
        elif not worker.progress.cancelled.is_set():
            self.waiting.run_first(partial(deliver, worker.result))
        self._settle()

    def _settle(self) -> None:
        if not self.busy:
            self.settled.emit()
        self.waiting.run_due()


def workers_running() -> bool:
    return bool(_running)


def stop_workers(seconds: float) -> bool:
    """Cancel every job and wait a while. False if one is still running."""
    deadline = time.monotonic() + seconds
    for worker in _running:
        worker.progress.cancelled.set()
    return all(w.wait(max(0, int((deadline - time.monotonic()) * 1000))) for w in list(_running))
