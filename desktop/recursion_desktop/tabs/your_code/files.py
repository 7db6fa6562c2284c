"""Opening and saving .py files. Neither runs anything."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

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
        self.saves = Jobs(self)  # Apart, so that no new input cancels one.
        self.saves.failed.connect(notice.report)

    def choose(self, title: str, then: Callable[[Path], object]) -> None:
        if path := ask_for_file(self._over, title):
            then(path)

    def open(self, path: Path, then: Callable[[Path, str], object]) -> None:
        path = start_beside(path.absolute())

        def show(source: str) -> None:
            self._on_disk[path] = source
            then(path, source)

        self._workspace.read(lambda progress: read_source(path), show)

    def unsaved(self) -> Input | None:
        return self._workspace.unsaved(
            lambda file, scene: Texts.of(scene).source != self._on_disk[file]
        )

    def save(self, entry: Input, ask: bool = False, then: Action | None = None) -> None:
        path, source = entry.file, Texts.of(entry.typed).source
        if ask or path is None:
            path = ask_where_to_save(self._over, "Save the code", path or "program.py", ".py")
        if path is None:
            return

        def write(target: Path, progress: Progress) -> Path:
            save_source(target, source)
            return target

        def tell(target: Path) -> None:
            self._on_disk[target] = source
            self._workspace.move_to_file(entry, target)
            self._notice.say(f"Saved as {quoted(target.name)}.")
            if then:
                then()

        self.saves.when_settled(partial(self.saves.start, partial(write, path), tell))
