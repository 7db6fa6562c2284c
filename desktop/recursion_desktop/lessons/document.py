"""The lesson that is open: its file, its edits and their undo."""

from collections.abc import Hashable
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from recursion_core.lessons.files import check_room
from recursion_core.lessons.lesson import Lesson, Slide
from recursion_core.words import one_line
from recursion_desktop.workspace.history import UNDO, History

UNTITLED = Lesson("Untitled lesson")
_TYPED = {"heading", "notes", "text", "question", "picture", "takeaway"}


class _State(NamedTuple):
    lesson: Lesson
    selected: int


class Document(QObject):
    opened = Signal()  # Another lesson altogether.
    changed = Signal()  # Anything at all, the selection included.

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.open(UNTITLED)

    def open(
        self, lesson: Lesson, path: Path | None = None, version: str = "", unsaved: bool = False
    ) -> None:
        self._history = History(_State(lesson, 0))
        self.path = path  # None for a new or a built-in lesson.
        self.version = version  # Of the file, as it was when the lesson was read or last saved.
        self._saved = None if unsaved else lesson
        self._typing: Hashable = None
        self.opened.emit()
        self.changed.emit()

    @property
    def lesson(self) -> Lesson:
        return self._history.current.lesson

    @property
    def title(self) -> str:
        """On one line, and empty while there is no lesson to speak of."""
        return "" if self.lesson == UNTITLED else one_line(self.lesson.title)

    @property
    def selected(self) -> int:
        return self._history.current.selected

    @property
    def slide(self) -> Slide | None:
        return self.lesson.slides[self.selected] if self.lesson.slides else None

    def select(self, index: int) -> None:
        self._history.amend(_State(self.lesson, index))
        self.changed.emit()

    # Saving

    @property
    def unsaved(self) -> bool:
        return self.lesson != self._saved

    def mark_saved(self, lesson: Lesson, path: Path, version: str) -> None:
        self.path, self._saved, self.version = path, lesson, version
        self._typing = None
        self.changed.emit()

    # Editing

    def rename(self, title: str) -> None:
        self._edit(replace(self.lesson, title=title), self.selected, typing="title")

    def add(self, *new: Slide) -> None:
        """They go after the selected slide, and the last is selected, for more to follow."""
        slides = list(self.lesson.slides)
        index = min(self.selected + 1, len(slides))
        slides[index:index] = new
        check_room(slides)
        self._set_slides(slides, index + len(new) - 1 if new else self.selected)

    def revise(self, **fields: Any) -> None:
        """Change the selected slide."""
        slides = list(self.lesson.slides)
        slides[self.selected] = replace(slides[self.selected], **fields)
        is_text = fields.keys() <= _TYPED
        self._set_slides(slides, self.selected, (self.selected, *fields) if is_text else None)

    def put(self, index: int, slide: Slide) -> None:
        """In place of the slide that is there."""
        slides = list(self.lesson.slides)
        slides[index] = slide
        self._set_slides(slides, index)

    def move(self, to: int) -> None:
        slides = list(self.lesson.slides)
        if 0 <= to < len(slides):
            slides.insert(to, slides.pop(self.selected))
            self._set_slides(slides, to)

    def delete(self) -> None:
        slides = list(self.lesson.slides)
        del slides[self.selected : self.selected + 1]
        self._set_slides(slides, max(0, min(self.selected, len(slides) - 1)))

    def _set_slides(self, slides: list[Slide], selected: int, typing: Hashable = None) -> None:
        self._edit(replace(self.lesson, slides=tuple(slides)), selected, typing)

    def _edit(self, lesson: Lesson, selected: int, typing: Hashable) -> None:
        """A run of edits with the same `typing` is undone as one."""
        if lesson != self.lesson:
            carries_on = typing is not None and typing == self._typing
            (self._history.amend if carries_on else self._history.add)(_State(lesson, selected))
            self._typing = typing
        self.select(selected)

    @property
    def can_undo(self) -> bool:
        return self._history.can_travel(UNDO)

    def can_travel(self, way: int) -> bool:
        return self._history.can_travel(way)

    def undo(self) -> None:
        self.travel(UNDO)

    def travel(self, way: int) -> None:
        if self._history.travel(way):
            self._typing = None
            self.changed.emit()
