"""Opening and saving .py files. Neither runs anything."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from recursion_core.lessons.files import FileChanged, has_changed, version_of
from recursion_core.programs.source import read_source, save_source
from recursion_core.progress import Progress
from recursion_core.words import quoted
from recursion_desktop.tabs.your_code.texts import Texts
from recursion_desktop.widgets.file_dialogs import ask_for_file, ask_where_to_save, start_beside
from recursion_desktop.widgets.notices import Notice
from recursion_desktop.workspace.inputs import Input
from recursion_desktop.workspace.jobs import Jobs
from recursion_desktop.workspace.queue import Action
from recursion_desktop.workspace.workspace import Workspace


class Files(QObject):
    def __init__(self, workspace: Workspace, notice: Notice, over: QWidget) -> None:
        super().__init__(workspace)
        self._workspace, self._notice, self._over = workspace, notice, over
        self._on_disk: dict[Path, str] = {}
        self._versions: dict[Path, str] = {}  # Of each file, when it was last opened or saved.
        self.saves = Jobs(self)  # Apart, so that no new input cancels one.
        self.saves.failed.connect(notice.report)

    def choose(self, title: str, then: Callable[[Path], object]) -> None:
        if path := ask_for_file(self._over, title):
            then(path)

    def open(self, path: Path, then: Callable[[Path, str], object]) -> None:
        path = start_beside(path.absolute())

        def show(found: tuple[str, str]) -> None:
            self._versions[path], self._on_disk[path] = found
            then(path, self._on_disk[path])

        # The version first, so that a change made meanwhile counts as one.
        self._workspace.read(lambda progress: (version_of(path), read_source(path)), show)

    def unsaved(self) -> Input | None:
        return self._workspace.unsaved(
            lambda file, scene: Texts.of(scene).source != self._on_disk[file]
        )

    def save(self, entry: Input, ask: bool = False, then: Action | None = None) -> None:
        path, source = entry.file, Texts.of(entry.typed).source
        ask = ask or path is None
        if ask:
            path = ask_where_to_save(self._over, "Save the code", path or "program.py", ".py")
        if path is None:
            return

        def write(target: Path, progress: Progress) -> tuple[Path, str]:
            if not ask and has_changed(target, self._versions[target]):
                raise FileChanged(
                    f"Not saved: {target.name} has changed since it was opened or saved here. "
                    "Use Save as, which can also replace it."
                )
            save_source(target, source)
            return target, version_of(target)

        def tell(saved: tuple[Path, str]) -> None:
            target, version = saved
            self._on_disk[target], self._versions[target] = source, version
            self._workspace.move_to_file(entry, target)
            self._notice.say(f"Saved as {quoted(target.name)}.")
            if then:
                then()

        self.saves.when_settled(partial(self.saves.start, partial(write, path), tell))
