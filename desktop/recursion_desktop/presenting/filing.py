"""New, Open, Save and Recent, and making sure that none of them loses work."""

import re
from collections.abc import Callable
from functools import partial
from os.path import exists  # Unlike Path.exists, it never raises.
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox

from recursion_core.errors import InputError
from recursion_core.lessons.built_in import built_in_lessons, built_in_titles
from recursion_core.lessons.files import ENDING, is_lesson, read_lesson
from recursion_core.lessons.lesson import Lesson
from recursion_core.progress import Progress
from recursion_core.text_files import is_folder
from recursion_core.words import counted, quoted
from recursion_desktop.failures import describe_failure
from recursion_desktop.playback.worker import Jobs
from recursion_desktop.presenting.banner import Banner
from recursion_desktop.presenting.document import UNTITLED, Document
from recursion_desktop.presenting.recovery import Draft, Recovery
from recursion_desktop.settings import save_settings
from recursion_desktop.widgets.controls import Menu

if TYPE_CHECKING:
    from recursion_desktop.window import Window

MOST_RECENT = 10

_Answer = QMessageBox.StandardButton
_GRAPH_NAME = re.compile(r"(gnu)?makefile.*|.*\.(dot|gv|mmd|mermaid|mk|mak|make|d)", re.IGNORECASE)


class Filing(QObject):
    def __init__(self, window: "Window", document: Document) -> None:
        super().__init__(window)
        self._window, self._document = window, document
        self.banner, self.offer = Banner(), Banner()
        self.question: QMessageBox | None = None
        self._closing = False
        self._jobs = Jobs(self)
        self._jobs.failed.connect(self._report)
        self._recovery = Recovery(document)
        self._recovery.failed.connect(self.banner.complain)
        self._offer_lost_work()

    # Opening

    def new(self) -> None:
        self._replace(UNTITLED, None)

    def choose_file(self) -> None:
        name, _ = QFileDialog.getOpenFileName(
            self._window, "Open a lesson, a graph or items to sort", str(self._folder())
        )
        if name:
            self.open_path(Path(name))

    def open_path(self, path: Path, as_graph: bool = False) -> None:
        """What is not a lesson goes to the current tab if that opens files, unless `as_graph`."""

        def read(progress: Progress) -> tuple[Lesson | None, bool]:
            is_graph = bool(_GRAPH_NAME.fullmatch(path.name)) or is_folder(path)
            return read_lesson(path) if is_lesson(path) else None, is_graph

        def show(found: tuple[Lesson | None, bool]) -> None:
            lesson, is_graph = found
            if lesson:
                self._replace(lesson, path.absolute())
                return
            self.banner.clear()
            tab = self._window.tab
            stays = not as_graph and (tab.opens_graphs if is_graph else tab.opens_files)
            name = self._window.settings.tab if stays else "dependencies"
            self._window.show_tab(name).open_file(path)

        self._jobs.start(read, show)

    def open_built_in(self, name: str) -> None:
        """It has no path, so saving it makes a copy."""
        path = built_in_lessons()[name]
        self._jobs.start(lambda progress: read_lesson(path), partial(self._replace, path=None))

    def list_built_in(self, menu: Menu) -> None:
        menu.empty()
        for name, title in built_in_titles().items():
            menu.add(title, partial(self.open_built_in, name))

    def list_recent(self, menu: Menu) -> None:
        menu.empty()
        for path in map(Path, self._window.settings.recent):
            menu.add(f"{path.name}  ({path.parent})", partial(self.open_path, path))
        if menu.isEmpty():
            menu.add("None yet", menu.close, enabled=False)

    def _replace(self, lesson: Lesson, path: Path | None) -> None:
        def replace() -> None:
            self.banner.clear()
            self._document.open(lesson, path)
            self._remember(path)

        if path and path == self._document.path and self._document.unsaved:
            # Saving first would make what has just been read out of date.
            self._ask(replace, _Answer.Discard | _Answer.Cancel)
        else:
            self._when_safe(replace)

    def _remember(self, path: Path | None) -> None:
        settings = self._window.settings
        if path:
            settings.recent = list(dict.fromkeys([str(path), *settings.recent]))[:MOST_RECENT]
            save_settings(settings)

    def _folder(self) -> Path:
        recent = self._window.settings.recent
        return Path(recent[0]).parent if recent else Path.home()

    def _report(self, error: Exception) -> None:
        self.banner.complain(describe_failure(error))

    # Saving. Each of these says whether the lesson was saved.

    def save(self) -> bool:
        path = self._document.path
        if path is None:
            return self.save_as()
        if self._document.changed_elsewhere:
            return self._hesitate(path, "has been changed by another program")
        return self._write(path)

    def save_as(self) -> bool:
        stem = "-".join(re.findall(r"\w+", self._document.lesson.title.lower()))[:60] or "lesson"
        suggested = self._document.path or self._folder() / f"{stem}{ENDING}"
        name, _ = QFileDialog.getSaveFileName(
            self._window, "Save the lesson", str(suggested), "Lessons (*.json)"
        )
        if not name:
            return False
        if name.lower().endswith(".json"):
            return self._write(Path(name))
        path = Path(name.removesuffix(".lesson") + ENDING)  # Which the dialog has not asked about.
        return self._hesitate(path, "already exists") if exists(path) else self._write(path)  # noqa: PTH110

    def _hesitate(self, path: Path, why: str) -> bool:
        self.banner.complain(
            f"Not saved: {path.name} {why}.",
            {"Replace it": partial(self._write, path), "Save as…": self.save_as},
        )
        return False

    def _write(self, path: Path) -> bool:
        try:
            self._document.save(path)
        except InputError as error:
            self.banner.complain(str(error), {"Save as…": self.save_as})
            return False
        self.banner.clear()
        self._remember(path)
        return True

    # Unsaved work

    def may_close(self) -> bool:
        """If not, it asks, and closes the window itself once the work is saved or given up."""
        if self._document.unsaved and not self._closing:
            self._when_safe(self._close)
            return False
        self._recovery.close()
        return True

    def _close(self) -> None:
        self._closing = True
        self._window.close()

    def _when_safe(self, act: Callable[[], object]) -> None:
        if self._document.unsaved:
            self._ask(act, _Answer.Save | _Answer.Discard | _Answer.Cancel)
        else:
            act()

    def _ask(self, act: Callable[[], object], answers: QMessageBox.StandardButton) -> None:
        if self.question:
            self.question.reject()
        text = f"{quoted(self._document.lesson.title)} has changes that are not saved."
        self.question = box = QMessageBox(
            QMessageBox.Icon.NoIcon, "Unsaved lesson", text, answers, self._window
        )
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setDefaultButton(_Answer.Save if answers & _Answer.Save else _Answer.Cancel)

        def obey() -> None:
            answer, self.question = box.standardButton(box.clickedButton()), None
            box.deleteLater()
            if answer == _Answer.Discard or (answer == _Answer.Save and self.save()):
                act()

        box.finished.connect(obey)
        box.open()

    def _offer_lost_work(self) -> None:
        if draft := self._recovery.find_lost():
            lesson = f"{quoted(draft.lesson.title)} ({counted(len(draft.lesson.slides), 'slide')})"
            self._offer_draft(f"{lesson} was not saved when Recursion Lab last stopped.", draft)

    def _offer_draft(self, text: str, draft: Draft) -> None:
        def recover() -> None:
            path = Path(draft.path) if draft.path else None
            self._document.open(draft.lesson, path, unsaved=True)
            forget()

        def forget() -> None:
            self.offer.clear()
            self._recovery.forget_lost()
            self._offer_lost_work()

        def try_to_recover() -> None:
            self._offer_draft(text, draft)  # It stands if the question is cancelled.
            self._when_safe(recover)

        self.offer.ask(
            text, {"Recover": try_to_recover, "Discard": forget, "Later": self.offer.clear}
        )
