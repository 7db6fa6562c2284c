"""The frame of every tab. A tab adds its own controls, and says which scenes to show."""

from collections.abc import Callable, Container
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from recursion_core.lessons.demos import demo_type
from recursion_core.lessons.lesson import Slide, View
from recursion_core.progress import Progress
from recursion_core.tracing import Ending, Recording, Scene
from recursion_desktop.pages.layout import GAP
from recursion_desktop.stages.prepared import PreparedScene, prepare_scenes
from recursion_desktop.tabs.playback_view import PlaybackView
from recursion_desktop.tabs.teaching import TeachingTools
from recursion_desktop.widgets.controls import Menu, MenuButton
from recursion_desktop.widgets.field import Field
from recursion_desktop.widgets.notices import BusyPill, Notice
from recursion_desktop.widgets.row import ControlRow
from recursion_desktop.workspace.history import REDO, UNDO, History
from recursion_desktop.workspace.jobs import Jobs


class FileKind(Enum):
    TEXT = auto()
    GRAPH = auto()  # By its name, such as a Makefile.
    FOLDER = auto()


@dataclass
class _Seen:
    scenes: tuple[Scene, ...]
    step: int = field(default=0, compare=False)  # Where they were left.


class DemoTab(QWidget):
    shown = Signal()  # New scenes, or a new stage, are on screen.
    slide_wanted = Signal(int)  # In a lesson: -1 for the slide before, 1 for the next.
    # What `open_file` is offered while the tab is current. The rest goes to Dependencies.
    opens: Container[FileKind] = ()
    remembers_scenes = True  # For `travel`. A tab with a history of its own may do without.

    def __init__(self) -> None:
        super().__init__()
        self.jobs = Jobs(self)
        self.controls = ControlRow()
        self.notice = Notice()
        self.playback = PlaybackView(self.jobs)
        self.player = self.playback.player
        self.busy = BusyPill(self.jobs, over=self.playback)
        self._unanimated = Jobs(self)  # Apart, so that the recording can be played meanwhile.
        BusyPill(self._unanimated, over=self.playback.centre)
        self.tools = TeachingTools(self)
        self.examples_button = MenuButton("Examples", self.list_examples)
        self.presenting = False
        self.in_lesson = False  # While it shows a slide, so that the clicker can move on from it.
        self._view = View()
        self._seen: History[_Seen] = History(_Seen(()))
        self.wanted: tuple[Scene, ...] = ()  # On screen, or on their way there.

        column = QVBoxLayout(self)
        column.setContentsMargins(14, 10, 14, 8)
        column.setSpacing(GAP)
        column.addWidget(self.controls)
        column.addWidget(self.notice)
        column.addWidget(self.playback, stretch=1)
        self.setFocusProxy(self.playback.stage_view)
        self.player.changed.connect(self._note_step)
        self.jobs.failed.connect(self._fail)
        self.jobs.cancelled.connect(self._cancel)
        self.jobs.settled.connect(self._forget_what_never_came)
        self._unanimated.failed.connect(self.notice.report)

    # What a tab defines

    def examples(self) -> dict[str, Scene]:
        """The Examples menu. The tab opens on the first."""
        raise NotImplementedError

    def show_options(self, scene: Scene) -> None:
        """Make the tab's own controls agree with a scene that did not come from them."""
        raise NotImplementedError

    def open_file(self, path: Path) -> None:
        """See `opens`."""

    def travel(self, way: int) -> None:
        """UNDO or REDO. Unless a tab knows better, it goes through the scenes shown before."""
        if not self.scenes:
            return
        if self.wanted != self.scenes:  # An edit that is still being recorded can be undone too.
            self._seen.add(_Seen(self.wanted))
        if self._seen.travel(way):
            self.load(*self._seen.current.scenes, at=self._seen.current.step)

    def press_digit(self, digit: int) -> None:
        """1 to 9: a column, or a square."""

    def return_to_game(self) -> None:
        """Backspace"""

    def forward(self) -> bool:
        """PgDn. False if there is nothing further here, so that a lesson can move on."""
        self._finish_typing()
        moved = not self.player.at_end
        self.player.forward()
        return moved

    def back(self) -> bool:
        """PgUp. False if there is nothing earlier here."""
        self._finish_typing()
        moved = not self.player.at_start
        self.player.back()
        return moved

    def may_close(self, again: Callable[[], object]) -> bool:
        """If not, as in the middle of a save, it calls `again` once it may."""
        return True

    def set_presenting(self, presenting: bool) -> None:
        """Hide the controls, or bring them back."""
        self.presenting = presenting
        self.controls.setVisible(not presenting)
        self.playback.transport.setVisible(not presenting)

    # What a tab uses

    def set_controls(self, *widgets: QWidget) -> None:
        """Put the tab's own controls between Examples and the teaching tools."""
        self.controls.add(self.examples_button, *widgets, *self.tools.buttons)
        for each in self.controls.findChildren(Field):
            each.entered.connect(self.setFocus)

    def list_examples(self, menu: Menu) -> None:
        for title, scene in self.examples().items():
            menu.add(title, partial(self.load, scene, stage=""))

    def start(self) -> None:
        """Called once, when the tab is first shown with nothing else to show."""
        self.load(next(iter(self.examples().values())))

    @property
    def scenes(self) -> tuple[Scene, ...]:
        """What is on screen: one scene, two compared, or none before the first has loaded."""
        return tuple(recording.scene for recording in self.player.recordings)

    @property
    def recording(self) -> Recording[Any] | None:
        return self.player.recordings[0] if self.player.recordings else None

    def load(
        self,
        *scenes: Scene,
        stage: str | None = None,
        at: int = 0,
        glide: bool = False,
        edited: bool = False,
    ) -> None:
        """Record scenes in the worker, then show step `at`. On bad input the picture stays.

        An `edited` scene came from the tab's own controls, so they and the zoom are left alone.
        """
        name = self._view.stage if stage is None else stage
        self.wanted = scenes

        def show(prepared: tuple[PreparedScene, ...]) -> None:
            self._view = replace(self._view, stage=name)
            self._show(prepared, None, at, glide, edited)

        self.jobs.start(partial(prepare_scenes, scenes, name), show)

    def change(self, **options: Any) -> None:
        """Run again with some options changed. A mistake stays, and a pair if it still can."""
        scenes = self.wanted or (next(iter(self.examples().values())),)
        first = scenes[0]
        if not options.keys() <= set(demo_type(first.demo).options_type.__struct_fields__):
            return  # From a control of a demo that is just being left.
        alike = all(
            scene.demo == first.demo and scene.options.get(name) == first.options.get(name)
            for scene in scenes
            for name in options
        )
        if len(scenes) > 1 and alike:
            self.load(*(scene.but(title=scene.title, **options) for scene in scenes), edited=True)
        else:
            self.load(first.but(**options), edited=True)

    def note_when_shown(self, note: str) -> None:
        """Say how a file was read, before whatever the scene that is being loaded has to say."""
        wanted = self.wanted

        def speak() -> None:
            if note and self.scenes == wanted and not self.notice.is_error:
                self.notice.say(f"{note} {self.notice.text}".strip())

        self.jobs.when_settled(speak)

    def choose_stage(self, name: str) -> None:
        """Draw the same recordings another way, at the same step."""
        if self.wanted != self.scenes:
            self.load(*self.wanted, stage=name)
            return
        prepared = self.playback.prepared

        def show(with_stage: tuple[PreparedScene, ...]) -> None:
            self._view = replace(self._view, stage=name)
            self.playback.show_other_stages(with_stage)
            self.shown.emit()

        self.jobs.start(
            lambda progress: tuple(s.with_stage(name, progress) for s in prepared), show
        )

    # What the window and lessons use

    def undo(self) -> None:
        self.travel(UNDO)

    def redo(self) -> None:
        self.travel(REDO)

    @property
    def view(self) -> View:
        return replace(self._view, predict=self.player.predict, step_size=self.player.size)

    def show_panels(self, code: bool, stack: bool, call_tree: bool) -> None:
        self._view = replace(self._view, code=code, stack=stack, call_tree=call_tree)
        self.playback.show_panels(self._view)

    def show_slide(self, slide: Slide, prepared: tuple[PreparedScene, ...], at: int = 0) -> None:
        """Show a slide that has been recorded already, and play only its range."""
        self.jobs.cancel()
        self._view, self.wanted = slide.view, slide.scenes
        self.playback.show_panels(slide.view)
        self.player.size, self.player.predict = slide.view.step_size, slide.view.predict
        self._show(prepared, slide.steps(tuple(s.recording for s in prepared)), at)

    def hideEvent(self, event: QHideEvent) -> None:
        if self.player.playing:
            self.player.pause()

    def _show(
        self,
        prepared: tuple[PreparedScene, ...],
        steps: range | None,
        at: int,
        glide: bool = False,
        edited: bool = False,
    ) -> None:
        recording = prepared[0].recording
        self.notice.say("" if steps else recording.demo.note)  # A slide was read long ago.
        self.playback.show_prepared(prepared, steps, at, glide, keep_zoom=edited)
        if not edited:
            self.show_options(recording.scene)
        if self.remembers_scenes and self._seen.current.scenes:
            self._seen.add(_Seen(self.scenes), passing=steps is not None)
        else:
            self._seen.amend(_Seen(self.scenes))
        self._note_step()
        self._unanimated.cancel()
        self._offer_the_rest()
        self.shown.emit()

    def _note_step(self) -> None:
        if self._seen.current.scenes == self.scenes:
            self._seen.current.step = self.player.step

    def _offer_the_rest(self) -> None:
        for recording in self.player.recordings:
            if recording.trace.ending is Ending.STEP_LIMIT:
                shown = f"its first {recording.last - 1:,} steps are shown"
                self.notice.say(
                    f"This run is too long to animate: {shown}.",
                    ("Get the result without animation", partial(self._finish, recording.scene)),
                )

    def _finish_typing(self) -> None:
        for each in self.findChildren(Field):
            each.flush()

    def _finish(self, scene: Scene) -> None:
        def run(progress: Progress) -> str:
            kind = demo_type(scene.demo)
            return kind(kind.options_of(scene), progress, scene.mistake).result_without_animation(
                progress
            )

        self._unanimated.start(run, self.notice.say)

    def _forget_what_never_came(self) -> None:
        if not self.jobs.busy:
            self.wanted = self.scenes

    def _fail(self, error: Exception) -> None:
        self._forget_what_never_came()
        self.notice.report(error)

    def _cancel(self) -> None:
        self._forget_what_never_came()
        self.notice.say("Cancelled.")
        self._offer_the_rest()
