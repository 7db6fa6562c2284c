"""What the lecturer typed into a tab, kept for the next start, after a crash too."""

from contextlib import suppress
from pathlib import Path

import msgspec
from PySide6.QtCore import QObject, QTimer

from recursion_core.errors import InputError
from recursion_core.lessons.demos import DEMOS
from recursion_core.saving import save_text
from recursion_core.tracing import Scene
from recursion_desktop.workspace.inputs import Input, Origin, opening_step
from recursion_desktop.workspace.jobs import Jobs
from recursion_desktop.workspace.workspace import Workspace

_PAUSE_MS = 500


class _Saved(msgspec.Struct, frozen=True, omit_defaults=True):
    scene: Scene
    refused: Scene | None = None


class SavedInputs(QObject):
    """The latest input of each demo, the latest of all last. Examples and slides are not kept."""

    def __init__(self, workspace: Workspace, path: Path) -> None:
        super().__init__(workspace)
        self._workspace, self._path = workspace, path
        self._saved = _read(path)
        self._is_written = True
        self._writes = Jobs(self)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(lambda: self._writes.when_settled(self._write_in_worker))
        workspace.latest |= {demo: _input(saved) for demo, saved in self._saved.items()}
        # Not before it is on screen: what has never been shown might be what crashed.
        for signal in (workspace.shown, workspace.marks_changed, workspace.failed):
            signal.connect(self._note_if_shown)

    @property
    def last(self) -> Input | None:
        return next(map(_input, reversed(self._saved.values())), None)

    def write_now(self) -> None:
        """For closing."""
        self._workspace.input_coming.emit()
        self._note()
        self._pause.stop()
        self._writes.finish()
        if not self._is_written:
            self._is_written = True
            _write(self._path, list(self._saved.values()))

    def _note_if_shown(self) -> None:
        if not self._workspace.loading:
            self._note()

    def _note(self) -> None:
        entry = self._workspace.input
        if entry.origin is not Origin.LECTURER or not entry.scenes:
            return
        # Nobody wants the next lecture to open on a mistake.
        scene, refused = entry.scenes[0].broken(None), entry.refused and entry.refused.broken(None)
        saved = _Saved(scene, refused)
        if [saved] != list(self._saved.values())[-1:]:
            self._saved.pop(entry.demo, None)
            self._saved[entry.demo], self._is_written = saved, False
            self._pause.start()

    def _write_in_worker(self) -> None:
        path, saved, self._is_written = self._path, list(self._saved.values()), True
        self._writes.start(lambda progress: _write(path, saved), lambda _: None)


def _input(saved: _Saved) -> Input:
    return Input(
        (saved.scene,), saved.refused, origin=Origin.LECTURER, step=opening_step(saved.scene)
    )


def _read(path: Path) -> dict[str, _Saved]:
    try:
        found = msgspec.json.decode(path.read_bytes(), type=list[_Saved])
    except (OSError, ValueError, msgspec.DecodeError, RecursionError):
        return {}
    return {saved.scene.demo: saved for saved in found if saved.scene.demo in DEMOS}


def _write(path: Path, saved: list[_Saved]) -> None:
    with suppress(OSError, InputError):  # A lectern's account may be read-only.
        path.parent.mkdir(parents=True, exist_ok=True)
        save_text(path, msgspec.json.encode(saved).decode())
