"""The frame of every tab. A tab adds its own controls, which speak to its workspace."""

from collections.abc import Callable, Container
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import ClassVar

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from recursion_core.lessons.demos import demo_type
from recursion_core.progress import Progress
from recursion_core.tracing import Ending, Scene
from recursion_desktop.pages.layout import GAP
from recursion_desktop.tabs.playback_view import PlaybackView
from recursion_desktop.tabs.sheet_picker import SheetPicker
from recursion_desktop.tabs.teaching import TeachingTools
from recursion_desktop.widgets.controls import Menu, MenuButton
from recursion_desktop.widgets.field import Field
from recursion_desktop.widgets.look import look
from recursion_desktop.widgets.notices import BusyPill, Notice
from recursion_desktop.widgets.row import ControlRow
from recursion_desktop.workspace.inputs import opening_step
from recursion_desktop.workspace.jobs import Jobs
from recursion_desktop.workspace.saved_inputs import SavedInputs
from recursion_desktop.workspace.settings import data_folder
from recursion_desktop.workspace.workspace import Workspace


class FileKind(Enum):
    TEXT = auto()
    GRAPH = auto()  # By its name, such as a Makefile.
    FOLDER = auto()
    PYTHON = auto()  # It always goes to Your Code.


class DemoTab(QWidget):
    name: ClassVar[str]
    # What `open_file` is offered while the tab is current. The rest goes to Dependencies.
    opens: Container[FileKind] = ()

    def __init__(self) -> None:
        super().__init__()
        self.workspace = workspace = Workspace(self, motion=lambda: look().motion)
        self.player = workspace.player
        self.saved_inputs = SavedInputs(workspace, data_folder() / "inputs" / f"{self.name}.json")
        self.controls = ControlRow()
        self.notice = Notice()
        self.playback = PlaybackView(workspace)
        self.busy = BusyPill(workspace.jobs, over=self.playback)
        self._unanimated = Jobs(self)  # Apart, so that the recording can be played meanwhile.
        BusyPill(self._unanimated, over=self.playback.centre)
        self.tools = TeachingTools(workspace)
        self.examples_button = MenuButton("Examples", self.list_examples)
        self.sheet = SheetPicker(workspace)

        column = QVBoxLayout(self)
        column.setContentsMargins(14, 10, 14, 8)
        column.setSpacing(GAP)
        column.addWidget(self.controls)
        column.addWidget(self.playback, stretch=1)
        self.playback.add_above(self.notice)  # There it moves no control when it appears.
        self.setFocusProxy(self.playback.stage_view)
        workspace.input_coming.connect(self._finish_typing)
        workspace.options_changed.connect(self.show_options)
        workspace.mode_changed.connect(self.show_mode)
        workspace.said.connect(self._say)
        workspace.failed.connect(self.notice.report)
        workspace.cancelled.connect(self._say_cancelled)
        self._unanimated.failed.connect(self.notice.report)

    # What a tab defines

    def examples(self) -> dict[str, Scene]:
        """The Examples menu."""
        raise NotImplementedError

    def first_example(self) -> Scene:
        return next(iter(self.examples().values()))

    def open_example(self, scene: Scene) -> None:
        self.workspace.load(scene, stage="", at=opening_step(scene))

    def is_playing(self, demo: str) -> bool:
        """Whether `demo` is a live game, and what is shown came of playing it."""
        return False

    def show_options(self, scene: Scene) -> None:
        """Make the tab's own controls agree with a scene that did not come from them."""
        raise NotImplementedError

    def show_mode(self) -> None:
        """Presenting hides the controls."""
        self.controls.setVisible(not self.workspace.presenting)
        self.playback.transport.setVisible(not self.workspace.presenting)

    def open_file(self, path: Path) -> None:
        """See `opens`."""

    def press_digit(self, digit: int) -> None:
        """1 to 9: a column, or a square."""

    def return_to_game(self) -> None:
        """Backspace"""

    def forward(self) -> bool:
        """PgDn. False if there is nothing further here, so that a lesson can move on."""
        return self._step(self.player.forward, self.player.at_end)

    def back(self) -> bool:
        """PgUp. False if there is nothing earlier here."""
        return self._step(self.player.back, self.player.at_start)

    @property
    def has_file(self) -> bool:
        """Whether the tab is editing something that it can save as a file of its own."""
        return False

    @property
    def edited_file(self) -> str:
        """The name of the file that the input came from, if it has unsaved changes."""
        return ""

    def save_file(self) -> None:
        """Save what `has_file` speaks of, asking for a place if need be."""

    def save_file_as(self) -> None:
        """Like `save_file`, but it always asks for a place."""

    def save_edited_file(self, then: Callable[[], object]) -> None:
        """`edited_file` may no longer be on screen. `then` follows only if it was saved."""

    def may_close(self, again: Callable[[], object]) -> bool:
        """If not, as in the middle of a save, it calls `again` once it may."""
        return True

    # What a tab uses

    def set_controls(self, *widgets: QWidget) -> None:
        """Put the tab's own controls between Examples and the teaching tools."""
        self.controls.add(self.examples_button, self.sheet, *widgets, *self.tools.buttons)
        for each in self.controls.findChildren(Field):
            each.entered.connect(self.setFocus)

    def list_examples(self, menu: Menu) -> None:
        for title, scene in self.examples().items():
            menu.add(title, partial(self.open_example, scene))

    def start(self) -> None:
        """Show an example, or over it, one undo away, what was typed here last time."""
        self.open_example(self.first_example())
        if saved := self.saved_inputs.last:
            self.workspace.restore(saved)

    def hideEvent(self, event: QHideEvent) -> None:
        if self.player.playing:
            self.player.pause()

    def _step(self, move: Callable[[], None], is_at_edge: bool) -> bool:
        move()
        return self.workspace.loading or not is_at_edge

    def _finish_typing(self) -> None:
        for each in self.findChildren(Field):
            each.flush()

    def _say(self, note: str) -> None:
        self._unanimated.cancel()
        self.notice.say(note)
        self._offer_the_rest()

    def _say_cancelled(self) -> None:
        self.notice.say("Cancelled.")
        self._offer_the_rest()

    def _offer_the_rest(self) -> None:
        for recording in self.player.recordings:
            if recording.trace.ending is Ending.STEP_LIMIT and recording.demo.runs_unrecorded:
                shown = f"its first {recording.last - 1:,} steps are shown"
                self.notice.say(
                    f"This run is too long to animate: {shown}.",
                    ("Get the result without animation", partial(self._finish, recording.scene)),
                )

    def _finish(self, scene: Scene) -> None:
        def run(progress: Progress) -> str:
            kind = demo_type(scene.demo)
            return kind(kind.options_of(scene), progress, scene.mistake).result_without_animation(
                progress
            )

        self._unanimated.start(run, self.notice.say)
