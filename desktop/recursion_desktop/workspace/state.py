"""What a tab wants and what it shows, and the work that keeps the two in step.

What is wanted is simply the history's current entry, so whatever can be asked for can be undone.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import partial
from typing import Any, TypeVar

import msgspec
from PySide6.QtCore import QObject, Signal

from recursion_core.lessons.lesson import View
from recursion_core.progress import Progress
from recursion_core.tracing import Recording, Scene
from recursion_desktop.stages.prepared import PreparedScene, playable_steps, prepare_scenes
from recursion_desktop.workspace.history import UNDO, History
from recursion_desktop.workspace.inputs import Input
from recursion_desktop.workspace.jobs import Jobs
from recursion_desktop.workspace.player import Player
from recursion_desktop.workspace.queue import Action, Condition, InputQueue

Scenes = tuple[Scene, ...]
T = TypeVar("T")


class Job(IntEnum):
    """What is running, by how hard it is to interrupt."""

    NONE = 0
    RECORDING = 1  # Any new input takes its place, for that builds on what is wanted.
    READING = 2  # Only another example or file takes its place.
    EDITING = 3  # Everything waits, or the edit would be lost.


@dataclass(frozen=True)
class How:
    """How to show what is wanted, once it has been recorded."""

    at: int | None = 0  # None to stay at the step on screen.
    steps: range | None = None
    glide: bool = False
    keeps_zoom: bool = False
    from_controls: bool = False
    typed: bool = False
    then: Action | None = None


class WorkspaceState(QObject):
    input_coming = Signal()  # Anything typed and not yet acted on should be handed in now.
    wanted_changed = Signal()
    pictures_changed = Signal(bool)  # `prepared` is new. True if the zoom should be kept.
    marks_changed = Signal()  # `prepared` is new, but only in its draft or selection.
    panels_changed = Signal()
    shown = Signal()  # What is wanted is now on screen.
    # A Scene that did not come from the tab's controls, which should now agree with it.
    options_changed = Signal(object)
    said = Signal(str)  # How the input on screen was read, or nothing.
    failed = Signal(object)  # The exception. The picture stays.
    cancelled = Signal()
    mode_changed = Signal()  # `presenting` or `in_lesson`.

    def __init__(self, parent: QObject | None = None, motion: Condition = lambda: False) -> None:
        super().__init__(parent)
        self.jobs = Jobs(self)
        self.history = History(Input(), Input.characters)
        self.player = Player(self, self._press, motion)
        self.prepared: tuple[PreparedScene, ...] = ()  # What is on screen.
        self.latest: dict[str, Input] = {}  # Each demo keeps its input while another is shown.
        self.selected: Hashable = None  # What is being edited on the picture.
        self.presenting = self.in_lesson = False
        self._queue = InputQueue()
        self._job = Job.NONE
        self._view = View()
        self._how = How()
        self._steps: range | None = None  # The part that a slide plays.
        self.player.changed.connect(self._note_step)
        self.jobs.failed.connect(self._fail)
        self.jobs.cancelled.connect(self._cancel)
        self.jobs.settled.connect(self._run_due)

    # The state

    @property
    def input(self) -> Input:
        return self.history.current

    @property
    def wanted(self) -> Scenes:
        """On screen, or on their way there."""
        return self.input.scenes

    @property
    def scenes(self) -> Scenes:
        """What is on screen: one scene, two compared, or none before the first has loaded."""
        return tuple(each.recording.scene for each in self.prepared)

    @property
    def recording(self) -> Recording[Any] | None:
        return self.prepared[0].recording if self.prepared else None

    @property
    def loading(self) -> bool:
        return self.wanted != self.scenes

    def is_showing(self, demo: str) -> bool:
        """It is on screen, and no other demo is on its way."""
        return bool(self.scenes) and self.scenes[0].demo == self.input.demo == demo

    @property
    def has_waiting_input(self) -> bool:
        return not self._queue.is_empty

    @property
    def view(self) -> View:
        stage, player = self.input.stage, self.player
        return msgspec.structs.replace(
            self._view, stage=stage, predict=player.predict, step_size=player.size
        )

    def set_panels(self, code: bool, stack: bool, call_tree: bool) -> None:
        self._view = View(code=code, stack=stack, call_tree=call_tree)
        self.panels_changed.emit()

    def set_presenting(self, presenting: bool) -> None:
        self.presenting = presenting
        self.mode_changed.emit()

    def leave_lesson(self) -> None:
        """What is on screen stays, with all of its steps."""
        self.in_lesson, steps, self._steps = False, self._steps, None
        self.player.asked = None
        if steps and self.player.steps != playable_steps(self.prepared):
            self._play(self.player.step)
        self.mode_changed.emit()

    # Waiting input

    def _press(self, move: Action) -> None:
        """A step of the player is meant for the recording that is on its way."""
        self._finish_typing()
        self._queue.submit(move, lambda: not self.jobs.busy, expendable=True)

    def _finish_typing(self) -> None:
        if not self._queue.is_acting:
            self.input_coming.emit()

    def _run_due(self) -> None:
        self._queue.run_due()

    # The history

    def _remember(self, entry: Input, amend: bool = False, passing: bool = False) -> None:
        if amend or not self.wanted:
            self.history.amend(entry)
            self.history.drop_repeat()
        else:
            self.history.add(entry, passing)
        if entry.scenes and not self.loading:
            self.latest[entry.demo] = entry

    def _note_step(self) -> None:
        """A look at a chart, which has but one stop, does not lose the place."""
        if not self.loading and any(each.stage.follows_steps for each in self.prepared):
            self._remember(replace(self.input, step=self.player.step), amend=True)

    # Recording and showing

    def _bring(self, how: How) -> None:
        """Put what is wanted on screen, with no more work than that takes."""
        self._how, stage, prepared = how, self.input.stage, self.prepared
        if self.loading:
            self._start(Job.RECORDING, partial(prepare_scenes, self.wanted, stage), self._show)
        elif not all(each.is_drawn_as(stage) for each in prepared):
            self._start(Job.RECORDING, partial(_redrawn, prepared, stage), self._show)
        else:
            self._job = Job.NONE
            self.jobs.abandon()
            self._show(prepared)
        self.wanted_changed.emit()

    def _start(
        self, kind: Job, job: Callable[[Progress], T], deliver: Callable[[T], object]
    ) -> None:
        def finish(result: T) -> None:
            self._job = Job.NONE
            self._queue.run_first(partial(deliver, result))

        self._job = kind
        self.jobs.start(job, finish)

    def _show(self, prepared: tuple[PreparedScene, ...]) -> None:
        how, self._how = self._how, How()
        self.prepared = tuple(each.marked(self.input.draft, self.selected) for each in prepared)
        self.latest[self.input.demo], self._steps = self.input, how.steps
        self.pictures_changed.emit(how.keeps_zoom)
        self._play(self.input.step if how.at is None else how.at, how.glide)
        if how.at is not None:  # A slide was read long ago, and has nothing to say.
            self.said.emit("" if how.steps else prepared[0].recording.demo.note)
        if not how.from_controls:
            self.options_changed.emit(self.input.refused or self.scenes[0])
        self.shown.emit()
        if how.then:
            how.then()

    def _play(self, at: int, glide: bool = False) -> None:
        recordings = tuple(each.recording for each in self.prepared)
        if self._steps is None:  # Another run, in which the slide's choice means nothing.
            self.player.asked = None
        self.player.load(recordings, playable_steps(self.prepared, self._steps), at, glide)

    def _fail(self, error: Exception) -> None:
        was_recording = self._end_job()
        if was_recording and self.loading and not self._keep_as_draft():
            self._forget_input()
        if self.loading:  # Earlier input, which gave way to what has now failed, is wanted again.
            self._bring(How(self.input.step, then=partial(self.failed.emit, error)))
        self.wanted_changed.emit()
        self.failed.emit(error)

    def _cancel(self) -> None:
        self._queue.clear()
        if self._end_job() and self.loading:
            self._keep_as_draft()
        if self.loading and not self.history.go_to(lambda entry: entry.scenes == self.scenes):
            self._remember(self._as_shown, amend=not self.scenes)
        self.wanted_changed.emit()
        self.cancelled.emit()

    def _end_job(self) -> bool:
        """Without a result. True if it was a recording."""
        job, self._job = self._job, Job.NONE
        if job is Job.RECORDING and self.prepared and not self.loading:
            self._remember(replace(self.input, stage=self.prepared[0].stage.name), amend=True)
        return job is Job.RECORDING

    def _keep_as_draft(self) -> bool:
        if keeps := self._how.typed and bool(self.scenes):
            kept = replace(self.input, scenes=self.scenes, draft=self.wanted[0])
            self._remember(replace(kept, step=self.player.step), amend=True)
        return keeps

    def _forget_input(self) -> None:
        if self.history.can_travel(UNDO):
            self.history.take_back()
        else:
            self.history.amend(self._as_shown)

    @property
    def _as_shown(self) -> Input:
        return self.latest[self.scenes[0].demo] if self.scenes else Input()


def _redrawn(
    prepared: tuple[PreparedScene, ...], stage: str, progress: Progress
) -> tuple[PreparedScene, ...]:
    return tuple(each.with_stage(stage, progress) for each in prepared)
