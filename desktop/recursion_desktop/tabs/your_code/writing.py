"""The editor, the Call and the Input. What is in them and has not been run is the tab's draft."""

import re
from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QPlainTextEdit, QVBoxLayout, QWidget

from recursion_core.errors import InputError
from recursion_core.programs.source import parse
from recursion_core.programs.suggesting import suggested_call
from recursion_desktop.pages.layout import GAP
from recursion_desktop.tabs.your_code.editor import Editor
from recursion_desktop.tabs.your_code.texts import Texts
from recursion_desktop.widgets.controls import ENTER, Label
from recursion_desktop.widgets.field import TYPING_PAUSE_MS, Field
from recursion_desktop.widgets.look import look
from recursion_desktop.workspace.workspace import Workspace


class CallField(Field):
    """A pause in typing runs nothing. Enter does."""

    run_wanted = Signal()

    def __init__(self, act: Callable[[str], object]) -> None:
        super().__init__("Call", act, characters=9)
        self.setPlaceholderText("None: run the whole file")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.key() in ENTER:
            self.run_wanted.emit()


class Writing(QWidget):
    def __init__(self, workspace: Workspace, *buttons: QWidget) -> None:
        super().__init__()
        self._workspace = workspace
        self._name = self._suggested = ""
        self.editor = Editor()
        self.call = CallField(lambda _: self.hand_in())
        self.input = QPlainTextEdit(tabChangesFocus=True)
        self.input.setAcceptDrops(False)
        self.input.setAccessibleName("Input")
        self.input.setPlaceholderText("One line for each input()")
        self.input.setFixedHeight(look().px(58))
        column, row, foot = QVBoxLayout(self), QHBoxLayout(), QHBoxLayout()
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(GAP)
        row.addWidget(Label("Input", secondary=True), alignment=Qt.AlignmentFlag.AlignVCenter)
        row.addWidget(self.input)
        for button in buttons:
            foot.addWidget(button)
        column.addWidget(self.editor, stretch=1)
        column.addLayout(row)
        column.addLayout(foot)

        self._pause = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
        self._pause.timeout.connect(self.hand_in)
        self.editor.edited.connect(lambda: self._pause.start())
        self.input.textChanged.connect(lambda: self._pause.start())
        self.editor.undo_wanted.connect(workspace.undo)
        self.editor.redo_wanted.connect(workspace.redo)
        workspace.input_coming.connect(self.flush)

    @property
    def texts(self) -> Texts:
        call, typed = self.call.text().strip(), self.input.toPlainText()
        return Texts(self.editor.source, call, typed, self._name)

    def show_texts(self, texts: Texts) -> None:
        self.editor.show_source(texts.source)
        self.call.show_text(texts.call)
        if texts.input != self.input.toPlainText():
            with QSignalBlocker(self.input):
                self.input.setPlainText(texts.input)
        self._name, self._suggested = texts.name, suggested_call(texts.source)
        self._pause.stop()

    def flush(self) -> None:
        if self._pause.isActive():
            self.hand_in()

    def hand_in(self) -> None:
        self._pause.stop()
        self._suggest_call()
        entry, texts = self._workspace.input, self.texts
        if entry.scenes and texts != Texts.of(entry.typed):
            draft = None if texts == Texts.of(entry.scenes[0]) else texts.draft
            self._workspace.set_draft(draft, amend=entry.refused is not None)

    def _suggest_call(self) -> None:
        """A call that the lecturer chose stays for as long as the code has its function."""
        source, call = self.editor.source, self.call.text().strip()
        with suppress(InputError):
            parse(source)
            suggested, names = suggested_call(source), re.findall(r"(\w+)\(", call)
            is_stale = names and not {*names} & {*re.findall(r"\w+", source)}
            if (call == self._suggested or is_stale) and not self.call.hasFocus():
                self.call.show_text(suggested)
            if is_stale and self._workspace.input.file is None:
                self._name = ""  # It is no longer the example that it began as.
            self._suggested = suggested
