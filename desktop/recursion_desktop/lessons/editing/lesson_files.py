"""New, Open, Save and Recent, and making sure that none of them loses work."""

from functools import partial
from os.path import realpath
from pathlib import Path

from PySide6.QtCore import QDateTime, QObject, Signal
from PySide6.QtWidgets import QWidget

from recursion_core.lessons.built_in import built_in_lessons, built_in_titles
from recursion_core.lessons.files import (
    ENDING,
    FileChanged,
    has_changed,
    is_lesson,
    read_lesson,
    version_of,
    write_lesson,
)
from recursion_core.lessons.lesson import Lesson
from recursion_core.lessons.pictures import IMAGE_ENDINGS
from recursion_core.progress import Progress
from recursion_core.words import counted, listed, quoted
from recursion_desktop.lessons.document import UNTITLED, Document
from recursion_desktop.lessons.editing.banner import Answers, Banner
from recursion_desktop.lessons.editing.capture import Capture
from recursion_desktop.lessons.editing.recovery import Draft, Recovery
from recursion_desktop.tabs.tab import FileKind
from recursion_desktop.tabs.tab_set import TabSet, kind_of
from recursion_desktop.widgets.controls import Menu
from recursion_desktop.widgets.file_dialogs import (
    ask_for_file,
    ask_where_to_save,
    start_beside,
    stem_for,
)
from recursion_desktop.widgets.notices import BusyPill
from recursion_desktop.widgets.unsaved_question import Act, ask_about_unsaved
from recursion_desktop.workspace.failures import describe_failure
from recursion_desktop.workspace.jobs import Jobs
from recursion_desktop.workspace.settings import Settings, save_settings

MOST_RECENT = 10


class LessonFiles(QObject):
    slides_found = Signal(Path)  # A PDF or an image was opened, which only a lesson can use.

    def __init__(
        self, tabs: TabSet, document: Document, capture: Capture, settings: Settings, page: QWidget
    ) -> None:
        super().__init__(document)
        self._tabs, self._document, self._capture = tabs, document, capture
        self._settings, self._page = settings, page
        self.banner, self.offer = Banner(), Banner()
        self._jobs = Jobs(self)
        self._jobs.failed.connect(self._report)
        self._saves = Jobs(self)  # Apart, so that opening a file cannot cancel a save.
        self._saves.failed.connect(self._report_unsaved)
        self._saves.cancelled.connect(self._report_cancelled)
        BusyPill(self._saves, over=page)
        for name in settings.recent[:1]:
            start_beside(Path(name))
        self._recovery = Recovery(document, capture)
        self._recovery.failed.connect(self.banner.complain)
        self._offer_lost_work()

    # Opening

    def new(self) -> None:
        self._replace(UNTITLED, None)

    def choose_file(self) -> None:
        if path := ask_for_file(self._page, "Open a lesson, a graph or items to sort"):
            self.open_path(path)

    def open_path(self, path: Path, as_graph: bool = False) -> None:
        """What is not a lesson goes to the current tab if that opens files, unless `as_graph`."""
        if path.suffix.lower() in (".pdf", *IMAGE_ENDINGS) and not as_graph:
            self.slides_found.emit(path)
            return

        def read(progress: Progress) -> tuple[Lesson, str, str] | FileKind:
            kind = kind_of(path)
            if kind is FileKind.FOLDER or not is_lesson(path):
                return kind
            version = version_of(path)  # First, so that a change made meanwhile counts as one.
            warnings: list[str] = []
            lesson = read_lesson(path, warnings.append)
            return lesson, version, " ".join(warnings)

        def show(found: tuple[Lesson, str, str] | FileKind) -> None:
            if isinstance(found, FileKind):
                self.banner.clear()
                self._tabs.open_file(path, found, as_graph)
            else:
                lesson, version, warning = found
                self._replace(lesson, path.absolute(), version, warning)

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
        for path in map(Path, self._settings.recent):
            menu.add(f"{path.name}  ({path.parent})", partial(self.open_path, path))
        if menu.isEmpty():
            menu.add("None yet", menu.close, enabled=False)

    def _replace(
        self, lesson: Lesson, path: Path | None, version: str = "", warning: str = ""
    ) -> None:
        def replace() -> None:
            self.banner.clear()
            self._document.open(lesson, path, version)
            self._remember(path)
            if warning:
                self.banner.complain(warning)

        if path and path == self._document.path and self._has_unsaved_work:
            # Saving first would make what has just been read out of date.
            ask_about_unsaved(self._page, self._question, replace)
        else:
            self.when_safe(replace)

    def _remember(self, path: Path | None) -> None:
        settings = self._settings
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
        else:
            self._write(path, then)

    def save_as(self, then: Act | None = None) -> None:
        suggested = self._document.path or stem_for(self._document.lesson.title) + ENDING
        if path := ask_where_to_save(self._page, "Save the lesson", suggested, ENDING):
            self._saves.when_settled(partial(self._write, path, then))

    def _write(self, path: Path, then: Act | None = None, even_if_changed: bool = False) -> None:
        lesson, own = self._document.lesson, self._document.path
        is_own = own is not None and realpath(path) == realpath(own)
        over = self._document.version if is_own and not even_if_changed else None

        def write(progress: Progress) -> str | FileChanged:
            try:
                return write_lesson(path, lesson, progress, over)
            except FileChanged as refusal:
                return refusal

        def finish(outcome: str | FileChanged) -> None:
            if isinstance(outcome, FileChanged):
                answers: Answers = {
                    "Save as…": partial(self.save_as, then),
                    "Replace it": partial(self._write, path, then, even_if_changed=True),
                }
                self.banner.complain(str(outcome), answers)
                return
            self._document.mark_saved(lesson, path, outcome)
            self.banner.clear()
            self._remember(path)
            if then:
                self.when_safe(then)  # It may have been edited again meanwhile.

        self._saves.start(write, finish)

    def _report_cancelled(self) -> None:
        self.banner.complain("Saving was cancelled.", {"Save": self.save})

    def _report_unsaved(self, error: Exception) -> None:
        self.banner.complain(describe_failure(error), {"Save as…": self.save_as})

    # Unsaved work

    @property
    def is_safe(self) -> bool:
        return not (self._has_unsaved_work or self._saves.busy)

    def when_safe(self, act: Act) -> None:
        """Act once the lesson has been saved or given up, asking if need be."""
        if self._saves.busy:
            self._saves.when_settled(partial(self.when_safe, act))
        elif self._has_unsaved_work:
            ask_about_unsaved(self._page, self._question, act, partial(self._save_all, act))
        else:
            act()

    def close(self) -> None:
        self._recovery.close()

    @property
    def _has_unsaved_work(self) -> bool:
        return self._capture.has_unsaved_work

    @property
    def _question(self) -> str:
        text = f"{quoted(self._document.lesson.title)} has changes that are not saved."
        if slides := [f"slide {index + 1}" for index in self._capture.changed_slides]:
            text += f" They include what you changed on screen in {listed(slides)}."
        return text

    def _save_all(self, then: Act) -> None:
        self._capture.keep_changes()
        self.save(then)

    def _offer_lost_work(self) -> None:
        if draft := self._recovery.find_lost():
            self._offer_draft(_describe(draft), draft)

    def _offer_draft(self, text: str, draft: Draft) -> None:
        def recover() -> None:
            path = Path(draft.path) if draft.path else None
            self._document.open(draft.lesson, path, draft.version, unsaved=True)
            forget()

        def forget() -> None:
            self.offer.clear()
            self._recovery.forget_lost()
            self._offer_lost_work()

        def try_to_recover() -> None:
            self._offer_draft(text, draft)  # It stands if the question is cancelled.
            self.when_safe(recover)

        self.offer.ask(
            text, {"Recover": try_to_recover, "Discard": forget, "Later": self.offer.clear}
        )


def _describe(draft: Draft) -> str:
    lesson = f"{quoted(draft.lesson.title)} ({counted(len(draft.lesson.slides), 'slide')})"
    when = QDateTime.fromSecsSinceEpoch(int(draft.written)).toString("d MMMM yyyy 'at' HH:mm")
    text = f"{lesson} was left unsaved on {when}."
    if draft.path and draft.version and has_changed(Path(draft.path), draft.version):
        text += f" {Path(draft.path).name} has changed since, so it may hold newer work."
    return text
