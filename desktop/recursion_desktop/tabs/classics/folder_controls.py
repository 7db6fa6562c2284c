"""Choosing a folder to print."""

from pathlib import Path
from typing import Any

from recursion_core.classics.classic import Classic
from recursion_core.classics.folders import list_folder
from recursion_core.progress import Progress
from recursion_core.tracing import Scene
from recursion_desktop.tabs.classics.controls import Controls
from recursion_desktop.tabs.tab import DemoTab, FileKind
from recursion_desktop.widgets.controls import Button
from recursion_desktop.widgets.file_dialogs import ask_for_folder


class FolderControls(Controls):
    def __init__(self, tab: DemoTab, demo: type[Classic[Any]]) -> None:
        super().__init__(tab, demo)
        tip = "Only names are read, and links are not followed"
        self.choose = Button("Choose a folder…", self._choose, tip=tip)
        self.widgets.append(self.choose)
        self.opens = [FileKind.FOLDER]

    def open_file(self, path: Path) -> None:
        def read(progress: Progress) -> Scene:
            return self.demo.example(**list_folder(path, progress)._asdict())

        self.tab.jobs.start(read, self.tab.load)

    def _choose(self) -> None:
        if path := ask_for_folder(self.tab, "Choose a folder to print"):
            self.open_file(path)
