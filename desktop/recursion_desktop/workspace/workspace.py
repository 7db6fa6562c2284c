"""The one owner of a tab's state: what is wanted, what is shown, waiting input and the history.

All input goes through one queue, so it is acted on in the order in which it came. What is
wanted is simply the history's current entry, so whatever can be asked for can be undone.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from PySide6.QtCore import QObject, Signal

from recursion_core.lessons.demos import demo_type
from recursion_core.lessons.lesson import Slide, View
from recursion_core.progress import Progress
from recursion_core.tracing import Recording, Scene
from recursion_desktop.stages.prepared import PreparedScene, playable_steps, prepare_scenes
from recursion_desktop.workspace.history import REDO, UNDO, History
from recursion_desktop.workspace.inputs import Input, Origin, changed
from recursion_desktop.workspace.jobs import Jobs
from recursion_desktop.workspace.player import Player
from recursion_desktop.workspace.queue import Action, Condition, InputQueue

T = TypeVar("T")
Scenes = tuple[Scene, ...]


class _Job(IntEnum):
    """What is running, by how hard it is to interrupt."""

    NONE = 0
    RECORDING = 1  # Any new input takes its place, for that builds on what is wanted.
    READING = 2  # Only another example or file takes its place.
    EDITING = 3  # Everything waits, or the edit would be lost.


@dataclass(frozen=True)
class _How:
    """How to show what is wanted, once it has been recorded."""

    at: int | None = 0  # None to stay at the step on screen.
    steps: range | None = None
    glide: bool = False
    keeps_zoom: bool = False
    from_controls: bool = False
    typed: bool = False
    then: Action | None = None


class Workspace(QObject):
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
    slide_coming = Signal(object)  # Its first PreparedScene.
    slide_wanted = Signal(int)  # In a lesson: -1 for the slide before, 1 for the next.

    def __init__(self, parent: QObject | None = None, motion: Condition = lambda: False) -> None:
        super().__init__(parent)
        self.jobs = Jobs(self)
        self.history = History(Input(), Input.characters)
        self.player = Player(self, partial(self.when_ready, expendable=True), motion)
        self.prepared: tuple[PreparedScene, ...] = ()  # What is on screen.
        self.latest: dict[str, Input] = {}  # Each demo keeps its input while another is shown.
        self.selected: Hashable = None  # What is being edited on the picture.
        self.presenting = self.in_lesson = False
        self._queue = InputQueue()
        self._job = _Job.NONE
        self._view = View()
        self._how = _How()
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
    def _origin(self) -> Origin:
        return Origin.SLIDE if self.in_lesson else Origin.LECTURER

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
        if steps and self.player.steps != playable_steps(self.prepared):
            self._play(self.player.step)
        self.mode_changed.emit()

    # Taking turns

    def when_ready(
        self, action: Action, ready: Condition | None = None, *, expendable: bool = False
    ) -> None:
        """For input that builds on the picture, and so waits until no job is running."""
        self._finish_typing()
        self._queue.submit(action, ready or (lambda: not self.jobs.busy), expendable=expendable)

    def in_turn(self, action: Action) -> None:
        """For input that builds on what is wanted, and so need not wait for a recording."""
        self._instead_of(_Job.RECORDING, action)

    def at_once(self, action: Action) -> None:
        """For what waiting input is waiting for, such as the computer's reply."""
        self._queue.run_first(action)
        self._queue.run_due()

    def drop_waiting_input(self) -> None:
        self._queue.clear()

    def edit(self, job: Callable[[Progress], T], deliver: Callable[[T], object]) -> None:
        """Run a job that later input must wait for."""
        self.when_ready(partial(self._start, _Job.EDITING, job, deliver))

    def read(self, job: Callable[[Progress], T], deliver: Callable[[T], object]) -> None:
        """Run a job that brings new input, such as a file's."""
        self._instead_of(_Job.READING, partial(self._start, _Job.READING, job, deliver))

    def _instead_of(self, job: _Job, action: Action) -> None:
        """For input that need not wait for such a job, since it makes the result pointless."""
        self._finish_typing()
        self._queue.drop_expendable()
        self._queue.submit(action, lambda: self._job <= job)

    def _run_due(self) -> None:
        self._queue.run_due()

    def _finish_typing(self) -> None:
        if not self._queue.is_acting:
            self.input_coming.emit()

    # Asking for scenes

    def load(
        self,
        *scenes: Scene,
        stage: str | None = None,
        at: int = 0,
        origin: Origin = Origin.EXAMPLE,
        file: Path | None = None,
        then: Action | None = None,
    ) -> None:
        """Show other scenes at step `at`, and call `then`. On bad input the picture stays."""

        def ask() -> None:
            name = self.input.stage if stage is None else stage
            self._remember(Input(scenes, None, file, origin, name, at))
            self._bring(_How(at, typed=origin is Origin.LECTURER and not file, then=then))

        self._instead_of(_Job.READING, ask)

    def revise(
        self,
        revised: Callable[[Scenes], Scenes],
        *,
        stage: str | None = None,
        at: int = 0,
        glide: bool = False,
        from_controls: bool = True,
        typed: bool = False,
        keep_draft: bool = False,
        amend: bool = False,
        then: Action | None = None,
    ) -> None:
        """Show what `revised` makes of the scenes that are wanted when its turn comes.

        After a change `from_controls`, those and the zoom are left alone. What was `typed` is
        kept as a draft if it is refused. To `amend` is to be undone with the change before.
        """

        def ask() -> None:
            old = self.input
            if scenes := old.scenes and revised(old.scenes):
                draft = old.draft if keep_draft else None
                name = old.stage if stage is None else stage
                mends = typed and old.refused is not None
                self._remember(
                    Input(scenes, draft, old.file, self._origin, name, at), amend or mends
                )
                self._bring(_How(at, None, glide, from_controls, from_controls, typed, then))

        self.in_turn(ask)

    def change(self, **options: Any) -> None:
        """Run again with some options changed."""
        self.revise(partial(_with_options, options))

    def type_in(self, **options: Any) -> None:
        """Like `change`, for text."""
        self.revise(partial(_with_options, options), typed=True)

    def choose_stage(self, name: str) -> None:
        """Draw the same recordings another way, at the same step."""

        def redraw() -> None:
            if self.prepared:
                self._remember(replace(self.input, stage=name), amend=True)
                self._bring(_How(None, self._steps, from_controls=True))

        self.when_ready(redraw, lambda: self._job <= _Job.RECORDING and not self.loading)

    def show_slide(self, slide: Slide, prepared: tuple[PreparedScene, ...], at: int = 0) -> None:
        """Show a slide that has been recorded already, and play only its range."""
        self._finish_typing()
        self._queue.clear()
        self.jobs.abandon()
        self._job, self._view, self.in_lesson = _Job.NONE, slide.view, True
        self.slide_coming.emit(prepared[0])
        self.player.size, self.player.predict = slide.view.step_size, slide.view.predict
        entry = Input(slide.scenes, None, None, Origin.SLIDE, slide.view.stage, at)
        self._remember(entry, passing=True)
        self._how = _How(at, slide.steps(tuple(each.recording for each in prepared)))
        self._queue.run_first(partial(self._show, prepared))
        self.wanted_changed.emit()
        self.panels_changed.emit()
        self.mode_changed.emit()

    # What is entered on the picture

    def set_draft(self, draft: Any, amend: bool = False) -> None:
        self._remember(replace(self.input, draft=draft, origin=self._origin), amend)
        self._mark()

    def select(self, key: Hashable) -> None:
        if key != self.selected:
            self.selected = key
            self._mark()

    def move_to_file(self, saved: Input, file: Path) -> None:
        """An input has been saved there, and takes with it all that came from the same file."""

        def moved(entry: Input) -> Input:
            belongs = entry.file == saved.file and (saved.file is not None or entry == saved)
            return replace(entry, file=file) if belongs else entry

        self.history.rewrite(moved)

    def _mark(self) -> None:
        draft = self._as_shown.draft
        self.prepared = tuple(each.marked(draft, self.selected) for each in self.prepared)
        self.marks_changed.emit()

    # Undo

    def undo(self) -> None:
        self.travel(UNDO)

    def redo(self) -> None:
        self.travel(REDO)

    def travel(self, way: int, entries: int = 1) -> None:
        """UNDO or REDO."""

        def go() -> None:
            left = self.input
            if sum(self.history.travel(way) for _ in range(entries)):
                self._restore(left)

        self.in_turn(go)

    def restore(self, saved: Input) -> None:
        """Go back to an input from earlier, in a way that can be undone."""

        def go() -> None:
            left = self.input
            self._remember(saved)
            self._restore(left)

        self._instead_of(_Job.READING, go)

    def switch_to(self, example: Scene) -> None:
        """Show another demo with the input that it was left with, or else with this example."""
        left = self.latest.get(example.demo, Input((example,)))
        self.restore(replace(left, scenes=(left.scenes[0].broken(None),), stage="", step=0))

    def _restore(self, left: Input) -> None:
        entry = self.input
        same_demo = left.demo == entry.demo
        if same_demo and entry.draft is None:  # The view is no part of what is undone.
            self._remember(replace(entry, stage=left.stage), amend=True)

        def retype(refused: Scene) -> None:
            self.options_changed.emit(refused)
            self.revise(lambda _: (refused,), typed=True)  # To be told again what is wrong.

        then = partial(retype, entry.refused) if entry.refused else None
        self._bring(_How(entry.step, keeps_zoom=same_demo, then=then))

    def _remember(self, entry: Input, amend: bool = False, passing: bool = False) -> None:
        if amend or not self.wanted:
            self.history.amend(entry)
        else:
            self.history.add(entry, passing)
        if entry.scenes and not self.loading:
            self.latest[entry.demo] = entry

    def _note_step(self) -> None:
        """A look at a chart, which has but one stop, does not lose the place."""
        if not self.loading and any(each.stage.follows_steps for each in self.prepared):
            self._remember(replace(self.input, step=self.player.step), amend=True)

    # Recording and showing

    def _bring(self, how: _How) -> None:
        """Put what is wanted on screen, with no more work than that takes."""
        self._how, stage, prepared = how, self.input.stage, self.prepared
        if self.loading:
            self._start(_Job.RECORDING, partial(prepare_scenes, self.wanted, stage), self._show)
        elif not all(each.is_drawn_as(stage) for each in prepared):
            self._start(_Job.RECORDING, partial(_redrawn, prepared, stage), self._show)
        else:
            self._job = _Job.NONE
            self.jobs.abandon()
            self._show(prepared)
        self.wanted_changed.emit()

    def _start(
        self, kind: _Job, job: Callable[[Progress], T], deliver: Callable[[T], object]
    ) -> None:
        def finish(result: T) -> None:
            self._job = _Job.NONE
            self._queue.run_first(partial(deliver, result))

        self._job = kind
        self.jobs.start(job, finish)

    def _show(self, prepared: tuple[PreparedScene, ...]) -> None:
        how, self._how = self._how, _How()
        self.prepared = tuple(each.marked(self.input.draft, self.selected) for each in prepared)
        self.latest[self.input.demo], self._steps = self.input, how.steps
        self.pictures_changed.emit(how.keeps_zoom)
        self._play(self.input.step if how.at is None else how.at, how.glide)
        if how.at is not None:  # A slide was read long ago, and has nothing to say.
            self.said.emit("" if how.steps else prepared[0].recording.demo.note)
        if not how.from_controls:
            self.options_changed.emit(self.scenes[0])
        self.shown.emit()
        if how.then:
            how.then()

    def _play(self, at: int, glide: bool = False) -> None:
        recordings = tuple(each.recording for each in self.prepared)
        self.player.load(recordings, playable_steps(self.prepared, self._steps), at, glide)

    def _fail(self, error: Exception) -> None:
        was_recording = self._end_job()
        if was_recording and self.loading and not self._keep_as_draft():
            self._forget_input()
        if self.loading:  # Earlier input, which gave way to what has now failed, is wanted again.
            self._bring(_How(self.input.step, then=partial(self.failed.emit, error)))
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
        job, self._job = self._job, _Job.NONE
        if job is _Job.RECORDING and self.prepared and not self.loading:
            self._remember(replace(self.input, stage=self.prepared[0].stage.name), amend=True)
        return job is _Job.RECORDING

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


def _with_options(options: dict[str, Any], scenes: Scenes) -> Scenes:
    """None, if they came from a control of a demo that is just being left."""
    known = demo_type(scenes[0].demo).options_type.__struct_fields__
    return changed(scenes, options) if options.keys() <= set(known) else ()


def _redrawn(
    prepared: tuple[PreparedScene, ...], stage: str, progress: Progress
) -> tuple[PreparedScene, ...]:
    return tuple(each.with_stage(stage, progress) for each in prepared)
