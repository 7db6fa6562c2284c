"""File > Export. Everything is drawn in a worker."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QObject
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QWidget

from recursion_core.errors import InputError
from recursion_core.lessons.lesson import Lesson
from recursion_core.progress import Progress
from recursion_core.tracing.route import Stop
from recursion_desktop.export.animation import Animation
from recursion_desktop.export.document import Export
from recursion_desktop.export.picture import ENDINGS, Picture
from recursion_desktop.export.slides import Slides
from recursion_desktop.export.transcript import Transcript
from recursion_desktop.export.worksheet import AnswerKey, Worksheet
from recursion_desktop.lessons.lessons import Lessons
from recursion_desktop.pages.page import Page
from recursion_desktop.tabs.tab_set import TabSet
from recursion_desktop.widgets.controls import Menu
from recursion_desktop.widgets.file_dialogs import ask_where_to_save, stem_for
from recursion_desktop.widgets.look import look
from recursion_desktop.widgets.notices import BusyPill, Notice
from recursion_desktop.workspace.jobs import Jobs

T = TypeVar("T")

DOCUMENTS: tuple[type[Export[Any]], ...] = (Slides, Animation, Transcript, Worksheet, AnswerKey)


class Exporter(QObject):
    def __init__(self, tabs: TabSet, lessons: Lessons, page: QWidget) -> None:
        super().__init__(page)
        self._tabs, self._lessons, self._page = tabs, lessons, page
        self.jobs = Jobs(self)
        self.jobs.failed.connect(lambda error: self._notice.report(error))
        self.jobs.cancelled.connect(lambda: self._notice.say("Cancelled: nothing was written."))
        BusyPill(self.jobs, over=page)

    def list_exports(self, menu: Menu) -> None:
        menu.empty()
        for ending in ENDINGS:
            menu.add(f"The picture as {ending[1:].upper()}…", partial(self.save_picture, ending))
        for title, source in (("This scene", self.scene), ("The lesson", self.lesson)):
            submenu = menu.submenu(title)
            for kind in DOCUMENTS:
                submenu.add(f"{kind.title}…", partial(self.plan, kind, source))

    @property
    def _notice(self) -> Notice:
        return self._lessons.notice

    def _start(self, job: Callable[[Progress], T], deliver: Callable[[T], object]) -> None:
        if self.jobs.busy:
            self._notice.complain("An export is still running: wait for it, or cancel it.")
        else:
            self.jobs.start(job, deliver)

    def _ask_for_path(self, name: str, ending: str) -> Path | None:
        return ask_where_to_save(self._page, "Export", stem_for(name) + ending, ending)

    # Scenes and lessons

    def scene(self) -> Lesson:
        slide = self._lessons.capture.current_slide()
        return Lesson(slide.heading, (slide,)) if slide else Lesson("")

    def lesson(self) -> Lesson:
        return self._lessons.lesson

    def plan(self, kind: type[Export[Any]], source: Callable[[], Lesson]) -> None:
        def offer(document: Export[Any]) -> None:
            text = f"{kind.title} of “{document.lesson.title}”: {document.size}."
            self._notice.say(text, ("Save as…", partial(self._save, document)))

        self._start(partial(kind, source()), offer)

    def _save(self, document: Export[Any]) -> None:
        suffix = f" {document.title}" if isinstance(document, Worksheet) else ""
        if path := self._ask_for_path(document.lesson.title + suffix, document.ending):
            done = f"Wrote {document.size} to {path}."
            self._start(partial(document.save, path), lambda _: self._notice.say(done))

    # The picture

    def _picture(self) -> Callable[[Progress], Picture]:
        """Notes what is on screen now, and returns the job that draws it."""
        tab, theme = self._tabs.current, look().theme
        prepared = tab.playback.prepared
        stop, size = (
            Stop(tab.player.step, tab.player.question),
            tab.playback.stage_view.bounds.size(),
        )

        def draw(progress: Progress) -> Picture:
            if not prepared:
                raise InputError("There is no picture to export yet.")
            fresh = tuple(each.copy(progress) for each in prepared)
            return Picture(Page(fresh, stop), size, theme)

        return draw

    def copy_picture(self) -> None:
        draw = self._picture()

        def render(progress: Progress) -> tuple[QImage, str]:
            picture = draw(progress)
            return picture.image(), picture.note

        def copy(rendered: tuple[QImage, str]) -> None:
            QApplication.clipboard().setImage(rendered[0])
            self._notice.say(f"The picture is on the clipboard. {rendered[1]}".strip())

        self._start(render, copy)

    def save_picture(self, ending: str) -> None:
        draw, path = self._picture(), self._ask_for_path(self.scene().title, ending)

        def save(path: Path, progress: Progress) -> str:
            picture = draw(progress)
            picture.save(path, progress)
            return f"Wrote {path}. {picture.note}".strip()

        if path:
            self._start(partial(save, path), lambda text: self._notice.say(text))
