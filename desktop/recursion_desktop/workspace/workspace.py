"""The one owner of a tab's state, and every way of changing it.

All input goes through one queue, so it is acted on in the order in which it came.
"""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import Signal

from recursion_core.lessons.demos import demo_type
from recursion_core.lessons.lesson import Slide
from recursion_core.progress import Progress
from recursion_core.tracing import Scene
from recursion_desktop.stages.prepared import PreparedScene
from recursion_desktop.workspace.history import REDO, UNDO
from recursion_desktop.workspace.inputs import Input, Origin, changed
from recursion_desktop.workspace.queue import Action, Condition
from recursion_desktop.workspace.state import How, Job, Scenes, WorkspaceState

T = TypeVar("T")


class Workspace(WorkspaceState):
    slide_coming = Signal(object)  # Its first PreparedScene.
    slide_wanted = Signal(int)  # In a lesson: -1 for the slide before, 1 for the next.

    @property
    def _origin(self) -> Origin:
        return Origin.SLIDE if self.in_lesson else Origin.LECTURER

    # Taking turns

    def when_ready(self, action: Action, ready: Condition | None = None) -> None:
        """For input that builds on the picture, and so waits until no job is running."""
        self._finish_typing()
        self._queue.submit(action, ready or (lambda: not self.jobs.busy))

    def in_turn(self, action: Action) -> None:
        """For input that builds on what is wanted, and so need not wait for a recording."""
        self._instead_of(Job.RECORDING, action)

    def at_once(self, action: Action) -> None:
        """For what waiting input is waiting for, such as the computer's reply."""
        self._queue.run_first(action)
        self._queue.run_due()

    def drop_waiting_input(self) -> None:
        self._queue.clear()

    def edit(self, job: Callable[[Progress], T], deliver: Callable[[T], object]) -> None:
        """Run a job that later input must wait for."""
        self.when_ready(partial(self._start, Job.EDITING, job, deliver))

    def read(self, job: Callable[[Progress], T], deliver: Callable[[T], object]) -> None:
        """Run a job that brings new input, such as a file's."""
        self._instead_of(Job.READING, partial(self._start, Job.READING, job, deliver))

    def _instead_of(self, job: Job, action: Action) -> None:
        """For input that need not wait for such a job, since it makes the result pointless."""
        self._finish_typing()
        self._queue.drop_expendable()
        self._queue.submit(action, lambda: self._job <= job)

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
            self._bring(How(at, typed=origin is Origin.LECTURER and not file, then=then))

        self._instead_of(Job.READING, ask)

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
                self._bring(How(at, None, glide, from_controls, from_controls, typed, then))

        self.in_turn(ask)

    def vary(self, varied: Callable[[Scenes], Scenes]) -> None:
        """Run the same input another way. An example stays one, and a file keeps its edits."""

        def ask() -> None:
            old = self.input
            if scenes := old.scenes and varied(old.scenes):
                draft = old.refused if old.file else None
                self._remember(replace(old, scenes=scenes, draft=draft, step=0))
                self._bring(How())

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
                self._bring(How(None, self._steps, from_controls=True))

        self.when_ready(redraw, lambda: self._job <= Job.RECORDING and not self.loading)

    def show_slide(self, slide: Slide, prepared: tuple[PreparedScene, ...], at: int = 0) -> None:
        """Show a slide that has been recorded already, and play only its range."""
        self._finish_typing()
        self._queue.clear()
        self.jobs.abandon()
        self._job, self._view, self.in_lesson = Job.NONE, slide.view, True
        self.slide_coming.emit(prepared[0])
        self.player.size, self.player.predict = slide.view.step_size, slide.view.predict
        self.player.asked = slide.asked_steps(prepared[0].recording)
        entry = Input(slide.scenes, None, None, Origin.SLIDE, slide.view.stage, at)
        self._remember(entry, passing=True)
        self._how = How(at, slide.steps(tuple(each.recording for each in prepared)))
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

    def unsaved(self, differs: Callable[[Path, Scene], bool]) -> Input | None:
        """The latest state of a file that `differs` from it, though other input may be shown."""
        self.input_coming.emit()
        latest = {entry.file: entry for entry in reversed(self.history.past)}
        for file, entry in reversed(latest.items()):
            if file and differs(file, entry.typed):
                return entry
        return None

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

        self._instead_of(Job.READING, go)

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
        self._bring(How(entry.step, keeps_zoom=same_demo, then=then))


def _with_options(options: dict[str, Any], scenes: Scenes) -> Scenes:
    """None, if they came from a control of a demo that is just being left."""
    known = demo_type(scenes[0].demo).options_type.__struct_fields__
    return changed(scenes, options) if options.keys() <= set(known) else ()
