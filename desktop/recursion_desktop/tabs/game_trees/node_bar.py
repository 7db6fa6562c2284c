"""A row under the stage that works on one selected node. Editing and Practice share it."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence

from recursion_core.errors import InputError
from recursion_core.games.trees.tree import Path
from recursion_desktop.stages.game_trees.hand_made import HandMadeStage
from recursion_desktop.tabs.playback_view import PlaybackView
from recursion_desktop.widgets.controls import ENTER
from recursion_desktop.widgets.field import Field
from recursion_desktop.widgets.notices import Notice, announce
from recursion_desktop.widgets.row import ControlRow
from recursion_desktop.workspace.workspace import Workspace

_WAYS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_HISTORY_KEYS = QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo


class _ValueField(Field):
    """It waits for Enter, since half a value such as "<=" is no mistake yet."""

    submitted = Signal()
    flushed = Signal()
    moved = Signal(int)
    crossed = Signal()

    def __init__(self) -> None:
        super().__init__("Value", lambda text: None, characters=6, grows=False)

    def flush(self) -> None:
        if self.isVisible():
            self.flushed.emit()

    def event(self, event: QEvent) -> bool:
        overrides = event.type() is QEvent.Type.ShortcutOverride and not self.isModified()
        if overrides and isinstance(event, QKeyEvent) and any(map(event.matches, _HISTORY_KEYS)):
            return False  # With nothing typed, undo is for the tree.
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in ENTER:
            self.submitted.emit()
        elif key in _WAYS:
            self.moved.emit(_WAYS[key])
        elif event.text().lower() == "x":
            self.crossed.emit()
        else:
            super().keyPressEvent(event)


class NodeBar(ControlRow):
    def __init__(self, workspace: Workspace, playback: PlaybackView, notice: Notice) -> None:
        super().__init__()
        self.workspace, self.playback, self.notice = workspace, playback, notice
        self.selected: Path = ()
        self.field = _ValueField()
        self.field.submitted.connect(self._submit)
        self.field.flushed.connect(self.flush)
        self.field.moved.connect(self._move)
        self.field.crossed.connect(self.cross_out)
        self.field.entered.connect(playback.stage_view.setFocus)
        playback.add_below(self)
        self.hide()

    # What each bar defines

    def begin(self) -> None:
        """It has just appeared."""
        raise NotImplementedError

    def follow(self) -> None:
        """Take up the tree on screen."""
        raise NotImplementedError

    def click(self, path: Path) -> None:
        raise NotImplementedError

    def paths(self) -> list[Path]:
        """Every node that can be selected, in the order in which ↓ goes through them."""
        raise NotImplementedError

    def text_at(self, path: Path) -> str:
        raise NotImplementedError

    def write(self, text: str) -> None:
        """Give the selected node what was typed, or raise InputError."""
        raise NotImplementedError

    def go_on(self) -> None:
        """After Enter."""
        raise NotImplementedError

    def cross_out(self) -> None:
        """X"""
        raise NotImplementedError

    # What they share

    @property
    def stage(self) -> HandMadeStage:
        stage = self.playback.prepared[0].stage
        assert isinstance(stage, HandMadeStage)
        return stage

    def flush(self) -> bool:
        """Take what has been typed. False if it cannot be used."""
        if self.field.isModified():
            self.field.setModified(False)
            try:
                self.write(self.field.text())
            except InputError as error:
                self.field.setModified(True)
                self.notice.report(error)
                return False
            if self.notice.is_error:
                self.notice.clear()
        return True

    def select(self, path: Path) -> None:
        """Typing goes straight to the node."""
        self.selected = path
        self.field.setModified(False)
        self.workspace.player.seek(0)
        self.refresh()
        self.field.setFocus()
        announce(self, self.field.accessibleName())

    def refresh(self) -> None:
        self.workspace.select(self.selected)
        if not self.field.isModified():
            self.field.show_text(self.text_at(self.selected))
            self.field.selectAll()
        if self.selected in self.stage.demo.game.paths:  # A new node may not be on screen yet.
            self.field.setAccessibleName(f"Value of {self.stage.demo.name_at(self.selected)}")

    def _submit(self) -> None:
        if self.flush():
            self.go_on()

    def _move(self, way: int) -> None:
        if self.flush():
            paths = self.paths()
            self.select(paths[(paths.index(self.selected) + way) % len(paths)])
