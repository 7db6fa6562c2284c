"""Save takes what is being edited, and closing asks about all that is unsaved."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from recursion_core.words import quoted
from recursion_desktop.lessons.document import UNTITLED
from recursion_desktop.lessons.lessons import Lessons
from recursion_desktop.tabs.tab_set import TabSet
from recursion_desktop.widgets.unsaved_question import ask_about_unsaved

_NOTHING_TO_SAVE = "There is nothing to save yet. Add to lesson makes a slide of what is on screen."


class Saving(QObject):
    close_wanted = Signal()  # What held up the closing has been dealt with.

    def __init__(self, tabs: TabSet, lessons: Lessons) -> None:
        super().__init__(lessons)
        self._tabs, self._lessons, self._lesson_files = tabs, lessons, lessons.lesson_files
        self._all_answered = False

    @property
    def subject(self) -> str:
        """What Save would save, for the menu."""
        if self._is_for_tab:
            return self._tabs.current.edited_file or f"the {self._tabs.title} file"
        return "the lesson"

    def save(self) -> None:
        if self._is_for_tab:
            self._tabs.current.save_file()
        elif self._has_lesson:
            self._lesson_files.save()
        else:
            self._lessons.notice.say(_NOTHING_TO_SAVE)

    def save_as(self) -> None:
        if self._is_for_tab:
            self._tabs.current.save_file_as()
        elif self._has_lesson:
            self._lesson_files.save_as()
        else:
            self._lessons.notice.say(_NOTHING_TO_SAVE)

    @property
    def _has_lesson(self) -> bool:
        return self._lessons.lesson != UNTITLED or self._lessons.document.path is not None

    @property
    def _is_for_tab(self) -> bool:
        in_lesson = self._lessons.is_being_edited or self._lessons.lesson_player.following
        return self._tabs.current.has_file and not (in_lesson and self._has_lesson)

    # Closing

    def may_close(self) -> bool:
        """If not, it asks, and emits `close_wanted` once all is saved or given up."""
        tabs = self._tabs.built.values()
        if not all(tab.may_close(self.close_wanted.emit) for tab in tabs):
            return False
        is_safe = self._lesson_files.is_safe and not any(tab.edited_file for tab in tabs)
        if is_safe or self._all_answered:
            return True
        self._ask_about_the_rest(given_up=frozenset())
        return False

    def _ask_about_the_rest(self, given_up: frozenset[str]) -> None:
        """Each tab's file in turn, and then the lesson."""
        for name, tab in self._tabs.built.items():
            if tab.edited_file and name not in given_up:
                self._tabs.show(name)
                ask_about_unsaved(
                    tab,
                    f"{quoted(tab.edited_file)} has changes that are not saved.",
                    discard=partial(self._ask_about_the_rest, given_up | {name}),
                    save=partial(tab.save_edited_file, partial(self._ask_about_the_rest, given_up)),
                )
                return
        self._lesson_files.when_safe(self._close)

    def _close(self) -> None:
        self._all_answered = True
        self.close_wanted.emit()
        self._all_answered = False
