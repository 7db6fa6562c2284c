"""Choosing a folder to print."""

from functools import partial
from pathlib import Path
from typing import Any

from recursion_core.classics.classic import Classic
from recursion_core.classics.folders import list_folder
from recursion_core.progress import Progress
from recursion_core.tracing import Scene
from recursion_desktop.tabs.classics.controls import Controls
from recursion_desktop.tabs.sheet_picker import SheetPicker
from recursion_desktop.tabs.tab import FileKind
from recursion_desktop.widgets.controls import Button
from recursion_desktop.widgets.file_dialogs import ask_for_folder
from recursion_desktop.widgets.notices import Notice
from recursion_desktop.workspace.inputs import Origin
from recursion_desktop.workspace.workspace import Workspace


class FolderControls(Controls):
    def __init__(
        self, workspace: Workspace, notice: Notice, sheet: SheetPicker, demo: type[Classic[Any]]
    ) -> None:
        super().__init__(workspace, notice, sheet, demo)
        tip = "Only names are read, and links are not followed"
        self.choose = Button("Choose a folder…", self._choose, tip=tip)
        self.widgets.append(self.choose)
        self.opens = [FileKind.FOLDER]

    def open_file(self, path: Path, sheet: str | None = None) -> None:
        def read(progress: Progress) -> Scene:
            return self.demo.example(**list_folder(path, progress)._asdict())

        self.workspace.read(read, partial(self.workspace.load, origin=Origin.LECTURER, file=path))

    def _choose(self) -> None:
        if path := ask_for_folder(self.choose, "Choose a folder to print"):
            self.open_file(path)
