"""A draft of unsaved work, kept where the next start will find it after a crash.

A window holds a lock on its draft, so that a second window does not take it for a lost one.
"""

import time
import uuid
from contextlib import suppress
from pathlib import Path

import msgspec
from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from recursion_core.lessons.files import FORMAT
from recursion_core.lessons.lesson import Lesson
from recursion_core.saving import save_text
from recursion_desktop.lessons.document import Document
from recursion_desktop.lessons.editing.capture import Capture
from recursion_desktop.workspace.jobs import Jobs
from recursion_desktop.workspace.settings import data_folder

_DELAY_MS = 500  # The most work that a crash can lose.
_BYTES_A_MS = 5000  # A draft with many pictures takes long to write, so it is written less often.


class Draft(msgspec.Struct):
    format: int
    lesson: Lesson
    path: str | None
    version: str = ""  # Of that file, when the lesson was read from it. Empty if unknown.
    written: float = 0  # As `time.time` counts.


class DraftFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = QLockFile(str(path.with_suffix(".lock")))
        self._lock.setStaleLockTime(0)  # Stale when its process has gone, and not by age.

    def claim(self) -> bool:
        return self._lock.isLocked() or self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()

    def read(self) -> Draft | None:
        with suppress(OSError, ValueError, RecursionError):
            draft = msgspec.json.decode(self.path.read_bytes(), type=Draft)
            draft.written = draft.written or self.path.stat().st_mtime
            return draft if draft.format <= FORMAT else None
        return None

    def write(self, draft: Draft) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.claim()
        save_text(self.path, msgspec.json.encode(draft).decode())

    def discard(self) -> None:
        with suppress(OSError):
            self.path.unlink()
        self.release()


class Recovery(QObject):
    failed = Signal(str)

    def __init__(self, document: Document, capture: Capture) -> None:
        super().__init__(document)
        self._document, self._capture = document, capture
        self._folder = data_folder() / "unsaved"
        self._own = DraftFile(self._folder / f"{uuid.uuid4().hex}.json")
        self._lost: DraftFile | None = None
        self._kept: Draft | None = None
        self._is_failing = self._has_warned = False
        self._writes = Jobs(self)
        self._writes.failed.connect(self._fail)
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self._keep)
        document.changed.connect(self._follow)
        capture.held.connect(self._follow)

    def find_lost(self) -> Draft | None:
        """The latest draft whose window has gone. It stays on disk until `forget_lost`."""
        with suppress(OSError):
            for path in sorted(self._folder.glob("*.json"), key=lambda p: -p.stat().st_mtime):
                file = DraftFile(path)
                if file.claim() and (draft := file.read()):
                    self._lost = file
                    return draft
                file.release()
        return None

    def forget_lost(self) -> None:
        self._keep()  # If it has just been recovered, our own draft must be there to replace it.
        self._writes.finish()
        if self._lost and not self._is_failing:
            self._lost.discard()

    def close(self) -> None:
        self._timer.stop()
        self._writes.finish()
        self._own.discard()
        if self._lost:
            self._lost.release()

    def _follow(self) -> None:
        if not self._capture.has_unsaved_work:
            self._keep()
        elif not self._timer.isActive():
            pictures = sum(slide.picture_bytes for slide in self._document.lesson.slides)
            self._timer.start(_DELAY_MS + pictures // _BYTES_A_MS)

    def _keep(self) -> None:
        """Make the draft agree with the lesson and its held changes. Saved work needs none."""
        if self._writes.busy:
            self._writes.when_settled(self._keep)
            return
        document, lesson, kept = self._document, self._capture.with_changes, self._kept
        if not self._capture.has_unsaved_work:
            if kept:
                self._own.discard()
            self._kept, self._is_failing = None, False
        elif not (kept and kept.lesson == lesson and kept.version == document.version):
            path = str(document.path) if document.path else None
            draft = Draft(FORMAT, lesson, path, document.version, time.time())
            self._kept, self._is_failing = draft, False
            self._writes.start(lambda progress: self._own.write(draft), lambda _: None)

    def _fail(self) -> None:
        if not self._has_warned:
            self.failed.emit(f"Save often: no spare copy can be kept in {self._folder}.")
        self._is_failing = self._has_warned = True
