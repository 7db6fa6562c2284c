"""New, Open, Save and Recent, and making sure that none of them loses work."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QMessageBox

from recursion_core.lessons.built_in import built_in_lessons, built_in_titles
from recursion_core.lessons.files import ENDING, is_lesson, read_lesson, write_lesson
from recursion_core.lessons.lesson import Lesson
from recursion_core.progress import Progress
from recursion_core.text_files import is_folder
from recursion_core.words import counted, quoted
from recursion_desktop.lessons.editing.banner import Banner
from recursion_desktop.lessons.editing.document import UNTITLED, Document
from recursion_desktop.lessons.editing.recovery import Draft, Recovery
from recursion_desktop.shell.settings import save_settings
from recursion_desktop.tabs.tab import FileKind
from recursion_desktop.widgets.controls import Menu
from recursion_desktop.widgets.file_dialogs import (
    ask_for_file,
    ask_where_to_save,
    start_beside,
    stem_for,
)
from recursion_desktop.widgets.notices import BusyPill
from recursion_desktop.workspace.failures import describe_failure
from recursion_desktop.workspace.jobs import Jobs

if TYPE_CHECKING:
    from recursion_desktop.shell.window import Window

Act = Callable[[], object]

MOST_RECENT = 10

_Answer = QMessageBox.StandardButton
_GRAPH_NAME = re.compile(r"(gnu)?makefile.*|.*\.(dot|gv|mmd|mermaid|mk|mak|make|d)", re.IGNORECASE)


class LessonFiles(QObject):
    def __init__(self, window: "Window", document: Document) -> None:
        super().__init__(window)
        self._window, self._document = window, document
        self.banner, self.offer = Banner(), Banner()
        self.question: QMessageBox | None = None
        self._closing = False
        self._jobs = Jobs(self)
        self._jobs.failed.connect(self._report)
        self._saves = Jobs(self)  # Apart, so that opening a file cannot cancel a save.
        self._saves.failed.connect(self._report_unsaved)
        self._saves.cancelled.connect(self._report_cancelled)
        BusyPill(self._saves, over=window)
        for name in window.settings.recent[:1]:
            start_beside(Path(name))
        self._recovery = Recovery(document)
        self._recovery.failed.connect(self.banner.complain)
        self._offer_lost_work()

    # Opening

    def new(self) -> None:
        self._replace(UNTITLED, None)

    def choose_file(self) -> None:
        if path := ask_for_file(self._window, "Open a lesson, a graph or items to sort"):
            self.open_path(path)

    def open_path(self, path: Path, as_graph: bool = False) -> None:
        """What is not a lesson goes to the current tab if that opens files, unless `as_graph`."""

        def read(progress: Progress) -> Lesson | FileKind:
            if is_folder(path):
                return FileKind.FOLDER
            if is_lesson(path):
                return read_lesson(path)
            return FileKind.GRAPH if _GRAPH_NAME.fullmatch(path.name) else FileKind.TEXT

        def show(found: Lesson | FileKind) -> None:
            if isinstance(found, Lesson):
                self._replace(found, path.absolute())
                return
            self.banner.clear()
            stays = not as_graph and found in self._window.tab.opens
            name = self._window.settings.tab if stays else "dependencies"
            self._window.show_tab(name).open_file(path)

        self._saves.when_settled(partial(self._jobs.start, read, show))  # It may be that file.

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

    def _report(self, error: Exception) -> None:
        self.banner.complain(describe_failure(error))

    # Saving. `then` follows only if the lesson was saved.

    def save(self, then: Act | None = None) -> None:
        path = self._document.path
        if self._saves.busy:
            self._saves.when_settled(partial(self.save, then))
        elif path is None:
            self.save_as(then)
        elif self._document.changed_elsewhere:
            self.banner.complain(
                f"Not saved: {path.name} has been changed by another program.",
                {"Replace it": partial(self._write, path), "Save as…": self.save_as},
            )
        else:
            self._write(path, then)

    def save_as(self, then: Act | None = None) -> None:
        suggested = self._document.path or stem_for(self._document.lesson.title) + ENDING
        if path := ask_where_to_save(self._window, "Save the lesson", suggested, ENDING):
            self._saves.when_settled(partial(self._write, path, then))

    def _write(self, path: Path, then: Act | None = None) -> None:
        lesson = self._document.lesson

        def finish(_: None) -> None:
            self._document.mark_saved(lesson, path)
            self.banner.clear()
            self._remember(path)
            if then:
                self._when_safe(then)  # It may have been edited again meanwhile.

        self._saves.start(lambda progress: write_lesson(path, lesson, progress), finish)

    def _report_cancelled(self) -> None:
        self.banner.complain("Saving was cancelled.", {"Save": self.save})

    def _report_unsaved(self, error: Exception) -> None:
        self.banner.complain(describe_failure(error), {"Save as…": self.save_as})

    # Unsaved work

    def may_close(self) -> bool:
        """If not, it asks, and closes the window itself once the work is saved or given up."""
        if (self._document.unsaved or self._saves.busy) and not self._closing:
            self._when_safe(self._close)
            return False
        self._recovery.close()
        return True

    def _close(self) -> None:
        self._closing = True
        self._window.close()

    def _when_safe(self, act: Act) -> None:
        if self._saves.busy:
            self._saves.when_settled(partial(self._when_safe, act))
        elif self._document.unsaved:
            self._ask(act, _Answer.Save | _Answer.Discard | _Answer.Cancel)
        else:
            act()

    def _ask(self, act: Act, answers: QMessageBox.StandardButton) -> None:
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
            if answer == _Answer.Discard:
                act()
            elif answer == _Answer.Save:
                self.save(then=act)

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
