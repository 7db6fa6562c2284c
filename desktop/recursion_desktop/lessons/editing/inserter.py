"""New slides that are not demos: blank ones, copies, and those read from a file."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QWidget

from recursion_core.errors import InputError
from recursion_core.lessons.files import lesson_text, parse_lesson
from recursion_core.lessons.inserting import ENDINGS, Inserted, slides_from
from recursion_core.lessons.lesson import Lesson, OwnQuestion, Picture, Slide
from recursion_core.lessons.pictures import IMAGE_ENDINGS, read_bytes, stored_image
from recursion_core.progress import Progress
from recursion_core.text_files import cleaned
from recursion_desktop.export.painting import to_png
from recursion_desktop.lessons.document import Document
from recursion_desktop.lessons.playing.lesson_player import LessonPlayer
from recursion_desktop.widgets.file_dialogs import ask_for_file, stem_for
from recursion_desktop.widgets.notices import BusyPill
from recursion_desktop.workspace.failures import describe_failure
from recursion_desktop.workspace.jobs import Jobs


class Inserter(QObject):
    """Each goes after the selected slide."""

    added = Signal()
    blank_added = Signal()  # It is waiting to be written.
    failed = Signal(str)
    reading = Signal()  # Another file, or the clipboard.

    def __init__(self, document: Document, lesson_player: LessonPlayer, page: QWidget) -> None:
        super().__init__(document)
        self._document, self._lesson_player, self._page = document, lesson_player, page
        self._jobs = Jobs(self)
        self._jobs.failed.connect(lambda error: self.failed.emit(describe_failure(error)))
        BusyPill(self._jobs, over=page)
        document.opened.connect(self._jobs.cancel)  # They were meant for the lesson before.

    def add_text(self) -> None:
        if self._add(Inserted((Slide(text=""),))):
            self.blank_added.emit()

    def add_question(self) -> None:
        if self._add(Inserted((Slide(question=OwnQuestion("")),))):
            self.blank_added.emit()

    def choose_file(self) -> None:
        title = "Insert slides from a PDF, Markdown, an image or a lesson"
        if path := ask_for_file(self._page, title, ENDINGS):
            self.insert_file(path)

    def insert_file(self, path: Path) -> None:
        self._read(lambda progress: slides_from(path, progress))

    def choose_image(self, then: Callable[[str], object]) -> None:
        """The selected slide takes the image in, and `then` is given its name."""
        slide, path = self._document.slide, ask_for_file(self._page, "Image", IMAGE_ENDINGS)

        def keep(data: bytes) -> None:
            assert slide and path
            if self._document.slide is not slide:
                self.failed.emit(f"{path.name} was not added, since the slide has changed.")
                return
            name = stem_for(path.stem)
            while slide.images.get(name, data) != data:
                name += "-2"
            self._document.revise(images=slide.images | {name: data})
            then(name)

        if slide and path:
            self._jobs.when_settled(
                lambda: self._jobs.start(lambda _: stored_image(read_bytes(path), path.name), keep)
            )

    # Copies

    def duplicate(self) -> None:
        if slide := self._document.slide:
            self._add(Inserted((replace(slide),)))

    def copy(self) -> None:
        """As a lesson of one slide, which another window can read too."""
        lesson = self._document.lesson
        if lesson.slides:
            alone = Lesson(lesson.title, (lesson.slides[self._document.selected],))
            QApplication.clipboard().setText(lesson_text(alone))

    def cut(self) -> None:
        self.copy()
        self._document.delete()

    def paste(self) -> None:
        text, image = QApplication.clipboard().text(), QApplication.clipboard().image()

        def read(progress: Progress) -> Inserted:
            if text.lstrip().startswith("{"):
                return Inserted(parse_lesson(cleaned(text), "The clipboard").slides)
            if image.isNull():
                raise InputError("The clipboard holds no slide and no picture.")
            return Inserted((Slide(picture=Picture(stored_image(to_png(image), "The picture"))),))

        self._read(read)

    def _read(self, job: Callable[[Progress], Inserted]) -> None:
        self.reading.emit()
        self._jobs.when_settled(lambda: self._jobs.start(job, self._add))

    def _add(self, found: Inserted) -> bool:
        try:
            self._document.add(*found.slides)
        except InputError as error:
            self.failed.emit(str(error))
            return False
        if self._document.slide:
            self._lesson_player.preview(self._document.selected)
        self.added.emit()
        if found.note:
            self.failed.emit(found.note)
        return True
