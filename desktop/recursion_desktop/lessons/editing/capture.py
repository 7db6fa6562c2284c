"""Making slides of what is on screen.

A slide that is changed in its tab may be an edit or only a trial, so the change is held, and
offered, until the author says which.
"""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from recursion_core.errors import InputError
from recursion_core.lessons.lesson import Lesson, Slide, View, point_at
from recursion_core.tracing import Scene, StepSize
from recursion_desktop.lessons.document import Document
from recursion_desktop.lessons.editing.banner import Answers, Banner
from recursion_desktop.lessons.playing.lesson_player import LessonPlayer
from recursion_desktop.tabs.tab_set import TabSet


class _Setup(NamedTuple):
    """The part of a slide that a tab's own controls change."""

    scenes: tuple[Scene, ...]
    stage: str
    predict: bool
    step_size: StepSize


def _setup(scenes: tuple[Scene, ...], view: View) -> _Setup:
    return _Setup(scenes, view.stage, view.predict, view.step_size)


def _with_run_of(new: Slide, old: Slide) -> Slide:
    return replace(new, heading=old.heading, notes=old.notes, takeaway=old.takeaway)


@dataclass(eq=False)
class _Change:
    index: int
    old: Slide  # As the lesson has it.
    new: Slide  # As it was on screen.

    @property
    def setup(self) -> _Setup:
        return _setup(self.new.scenes, self.new.view)

    @property
    def slide(self) -> Slide:
        """With the old one's words and panels, and its range if the run is the same."""
        old, new = self.old, self.new
        view = replace(new.view, code=old.view.code, stack=old.view.stack)
        view = replace(view, call_tree=old.view.call_tree)
        if new.scenes == old.scenes:
            return replace(old, view=view)
        return replace(_with_run_of(new, old), view=view)


class Capture(QObject):
    added = Signal()
    failed = Signal(str)
    held = Signal()  # The changes that are held are no longer the same.

    def __init__(self, tabs: TabSet, document: Document, lesson_player: LessonPlayer) -> None:
        super().__init__(document)
        self._tabs, self._document, self._lesson_player = tabs, document, lesson_player
        self.offer = Banner()
        self.watches_slides = False  # Only an author's changes are held, not those of a lecture.
        self._changes: list[_Change] = []
        self._on_screen: _Setup | None = None
        self._slides = document.lesson.slides
        tabs.changed.connect(self._follow_tab)
        document.opened.connect(self._forget_changes)
        document.changed.connect(self._follow_edit)

    def current_slide(self) -> Slide | None:
        """The tab as a slide: the lesson's own if it is showing one, or else its whole run."""
        tab, index, lesson = self._tabs.current, self._lesson_player.index, self._document.lesson
        if self._lesson_player.page and index is not None:
            return lesson.standing_alone(index)
        if tab.workspace.recording is None:
            return None
        if (
            tab.workspace.in_lesson
            and index is not None
            and tab.workspace.scenes == lesson.slides[index].scenes
        ):
            return replace(
                lesson.slides[index], heading=lesson.heading_of(index), view=tab.workspace.view
            )
        titles = [recording.title for recording in tab.player.recordings]
        return Slide(tab.workspace.scenes, " against ".join(titles), view=tab.workspace.view)

    def add(self) -> None:
        """What is on screen becomes a slide, after the selected one."""
        if self._lesson_player.hides_tabs:
            self._lesson_player.leave()  # There is no demo on screen, so bring the tabs back.
        elif slide := self._capture():
            self._lesson_player.give_up_tab()
            if self._add(slide):
                self._drop_change_on_screen()
                self._lesson_player.wait_at(self._document.selected)

    def recapture(self) -> None:
        """The selected slide keeps its words, and takes the rest from the screen."""
        if self._document.slide and (new := self._capture()):
            self._drop_change_on_screen()
            self._document.put(self._document.selected, _with_run_of(new, self._document.slide))
            self._lesson_player.jump(self._document.selected)

    def _capture(self) -> Slide | None:
        tab, slide = self._tabs.current, self.current_slide()
        if slide is None or not slide.scenes or tab.workspace.recording is None:
            return None
        # A run that has been watched to its end is wanted whole, but a game as it stands.
        if tab.player.at_end and tab.playback.prepared[0].stage.shows_code:
            return replace(slide, notes="")
        return replace(
            slide, notes="", start=point_at(tab.workspace.recording, tab.player.own_step)
        )

    def _add(self, slide: Slide) -> bool:
        try:
            self._document.add(slide)
        except InputError as error:
            self.failed.emit(str(error))
            return False
        self.added.emit()
        return True

    # Changes that are held

    @property
    def changed_slides(self) -> list[int]:
        return sorted(change.index for change in self._changes)

    @property
    def has_unsaved_work(self) -> bool:
        return self._document.unsaved or bool(self._changes)

    @property
    def with_changes(self) -> Lesson:
        """The lesson as it would be if they were all kept."""
        lesson, changed = self._document.lesson, {each.index: each.slide for each in self._changes}
        slides = tuple(changed.get(index, slide) for index, slide in enumerate(lesson.slides))
        return replace(lesson, slides=slides)

    def keep_changes(self) -> None:
        for change in list(self._changes):
            self._keep(change)

    def _follow_tab(self) -> None:
        tab, index = self._tabs.current, self._lesson_player.index
        setup = _setup(tab.workspace.scenes, tab.workspace.view)
        if setup == self._on_screen:
            return
        if self.watches_slides and tab is self._lesson_player.last_tab and index is not None:
            old = self._document.lesson.slides[index]
            if setup == _setup(old.scenes, old.view):
                self._drop_change_on_screen()  # It has been undone.
            elif self._is_edit(index) and (new := self._capture()):
                others = [change for change in self._changes if change.index != index]
                self._hold([*others, _Change(index, old, new)])
        self._on_screen = setup

    def _is_edit(self, index: int) -> bool:
        """Playing a game is what its slide is for, though a held change takes the moves in."""
        scene = self._document.lesson.slides[index].scenes[0]
        return index in self.changed_slides or not self._tabs.current.is_playing(scene.demo)

    def _follow_edit(self) -> None:
        """A change follows its slide when that is moved or reworded, until it is deleted."""
        before, self._slides = self._slides, self._document.lesson.slides
        if before is self._slides or not self._changes:
            return
        places, held = {id(slide): index for index, slide in enumerate(self._slides)}, []
        for change in self._changes:
            if id(change.old) in places or len(before) == len(self._slides):
                index = places.get(id(change.old), change.index)
                held.append(_Change(index, self._slides[index], change.new))
        self._hold(held)

    def _hold(self, changes: list[_Change]) -> None:
        """The latest is offered first."""
        self._changes = changes
        self.held.emit()
        if not changes:
            self.offer.clear()
            return
        change = changes[-1]
        answers: Answers = {
            "Keep the change": partial(self._keep, change),
            "Add as a new slide": partial(self._keep_apart, change),
            "Discard": partial(self._discard, change),
        }
        self.offer.ask(f"Your change to slide {change.index + 1} is not in the lesson.", answers)

    def _drop(self, index: int) -> None:
        self._hold([change for change in self._changes if change.index != index])

    def _drop_change_on_screen(self) -> None:
        self._hold([change for change in self._changes if change.setup != self._on_screen])

    def _forget_changes(self) -> None:
        self._hold([])

    def _keep(self, change: _Change) -> None:
        self._drop(change.index)
        self._document.put(change.index, change.slide)
        self._lesson_player.jump(change.index)

    def _keep_apart(self, change: _Change) -> None:
        self._lesson_player.give_up_tab()
        self._document.select(change.index)
        if self._add(replace(change.slide, heading="", notes="")):
            self._drop(change.index)
            self._lesson_player.jump(change.index + 1)
        else:
            self._hold(self._changes)

    def _discard(self, change: _Change) -> None:
        self._drop(change.index)
        if self._lesson_player.index == change.index:
            self._lesson_player.jump(change.index)
