"""File > Export. Everything is drawn in a worker."""

from functools import cached_property, partial
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QWidget

from recursion_core.errors import InputError
from recursion_core.lessons.lesson import Lesson, View
from recursion_core.progress import Progress
from recursion_core.tracing.route import Stop
from recursion_desktop.export.document import Export
from recursion_desktop.export.picture import Draw, Picture
from recursion_desktop.lessons.lessons import Lessons
from recursion_desktop.pages.page import Page
from recursion_desktop.pages.slides.frame import WIDE
from recursion_desktop.shell.export_dialog import ExportDialog
from recursion_desktop.tabs.tab_set import TabSet
from recursion_desktop.widgets.file_dialogs import ask_where_to_save, stem_for
from recursion_desktop.widgets.look import look
from recursion_desktop.widgets.notices import BusyPill, Notice
from recursion_desktop.workspace.jobs import Jobs


class Exporter(QObject):
    def __init__(self, tabs: TabSet, lessons: Lessons, page: QWidget) -> None:
        super().__init__(page)
        self._tabs, self._lessons, self._page = tabs, lessons, page
        self.jobs = Jobs(self)
        self.jobs.failed.connect(lambda error: self._notice.report(error))
        self.jobs.cancelled.connect(lambda: self._notice.say("Cancelled: nothing was written."))
        BusyPill(self.jobs, over=page)

    @property
    def _notice(self) -> Notice:
        return self._lessons.notice

    def _is_free(self) -> bool:
        if self.jobs.busy:
            self._notice.complain("An export is still running: wait for it, or cancel it.")
        return not self.jobs.busy

    @cached_property
    def dialog(self) -> ExportDialog:
        dialog = ExportDialog(self._page)
        dialog.chosen.connect(self._save)
        return dialog

    def ask(self) -> None:
        if not self._is_free():
            return
        slide, index = self._lessons.capture.current_slide(), self._lessons.lesson_player.index
        if self._lessons.heading_page.isVisible() and index is not None:
            slide = self._lessons.lesson.standing_alone(index)
        scene = Lesson(slide.heading, (slide,)) if slide else Lesson("")
        self.dialog.offer(self._lessons.lesson, scene, self._picture())

    def _save(self, document: Export[Any]) -> None:
        def tell(_: None) -> None:
            tone = self._notice.complain if document.warnings else self._notice.say
            tone(" ".join([f"Wrote {document.size} to {path}.", *document.warnings]))

        name = document.lesson.title + (f" {document.title}" if document.flag else "")
        ending = document.ending
        if path := ask_where_to_save(self._page, "Export", stem_for(name) + ending, ending):
            self.jobs.start(partial(document.save, path), tell)

    def _picture(self) -> Draw:
        """Notes what is on screen now, and returns the job that draws it."""
        tab, theme = self._tabs.current, look().theme
        if self._lessons.heading_page.isVisible():  # It is in front of the tab.
            page = self._lessons.heading_page.page
            return lambda progress: Picture(page, WIDE, theme)
        prepared = tab.playback.prepared
        stop, size = (
            Stop(tab.player.step, tab.player.question),
            tab.playback.stage_view.bounds.size(),
        )
        view = View(predict=tab.player.predict)

        def draw(progress: Progress) -> Picture:
            if not prepared:
                raise InputError("There is no picture to export yet.")
            fresh = tuple(each.copy(progress) for each in prepared)
            return Picture(Page(fresh, stop, view), size, theme)

        return draw

    def copy_picture(self) -> None:
        draw = self._picture()

        def render(progress: Progress) -> tuple[QImage, str]:
            picture = draw(progress)
            return picture.image(), picture.note

        def copy(rendered: tuple[QImage, str]) -> None:
            QApplication.clipboard().setImage(rendered[0])
            self._notice.say(f"The picture is on the clipboard. {rendered[1]}".strip())

        if self._is_free():
            self.jobs.start(render, copy)
