"""What stands beside the drawing: the text, a search, and the cyclic groups."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtWidgets import (
    QHBoxLayout,
    QListWidget,
    QListWidgetItem,
    QSizePolicy,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from recursion_core.graphs.demos.extent import Extent
from recursion_core.graphs.demos.graph_demo import GraphDemo, GraphOptions
from recursion_core.graphs.demos.order_demo import OrderDemo
from recursion_core.graphs.demos.picture import name_of, names_of
from recursion_core.graphs.formats import FORMATS, LineError, LineWarning, Reading
from recursion_core.graphs.model.queries import search
from recursion_core.words import counted, listed, quoted
from recursion_desktop.tabs.dependencies.asking import Asking
from recursion_desktop.tabs.dependencies.editor import Editor
from recursion_desktop.tabs.dependencies.graph_input import GraphInput
from recursion_desktop.widgets.controls import Button, Label, Menu, MenuButton, tooltip
from recursion_desktop.widgets.field import Field
from recursion_desktop.widgets.look import look
from recursion_desktop.widgets.notices import Notice
from recursion_desktop.widgets.row import ControlRow

_MOST_GROUPS = 500
_GROUPS_IN_VIEW = 4
_EASILY_SEEN = 30  # In a larger graph, finding a node shows its neighbourhood.


class _GroupList(QListWidget):
    """As tall as its first few rows, at any text size."""

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        rows = min(self.count(), _GROUPS_IN_VIEW)
        return QSize(0, rows * self.sizeHintForRow(0) + look().px(12))

    minimumSizeHint = sizeHint


class Side(QWidget):
    found = Signal(str)  # A node that was searched for.

    def __init__(
        self,
        graph: GraphInput,
        asking: Asking,
        notice: Notice,
        list_files: Callable[[Menu], None],
        list_edits: Callable[[Menu], None],
    ) -> None:
        super().__init__()
        self._graph, self._asking, self._notice = graph, asking, notice
        self._first_reading: Reading | None = None
        self._last_note = ""
        self.file = MenuButton("File", list_files)
        self.edit = MenuButton("Edit", list_edits)
        self.tidy = Button("Tidy", graph.tidy, tip="Lay the graph out afresh")
        self.editor = Editor()
        self.format = Label(secondary=True)
        self.format.setWordWrap(True)
        self.warnings = Button("", self._next_warning, tip="Click to go through them")
        self._warnings: Sequence[LineWarning] = ()
        self._warnings_seen = 0
        self.search = Field("Find a node", self._find, characters=4)
        self.groups_title = Label(secondary=True)
        self.groups = _GroupList()
        self.groups.setAccessibleName("Cyclic groups")
        self.groups.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.groups.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.groups.itemClicked.connect(self._toggle_group)
        self.groups.itemActivated.connect(self._toggle_group)
        self.previous = Button("‹", partial(self._step, -1), tip="The group's previous cycle")
        self.previous.setAccessibleName("Previous cycle")
        self.next = Button("Next cycle ›", partial(self._step, 1))
        self._arrange()

        workspace, editor = graph.workspace, self.editor
        editor.typed.connect(graph.type_in)
        editor.replaced.connect(lambda text: graph.begin(GraphOptions(text=text)))
        editor.undo_wanted.connect(workspace.undo)
        editor.redo_wanted.connect(workspace.redo)
        graph.begun.connect(self._begin)
        workspace.input_coming.connect(editor.flush)
        workspace.wanted_changed.connect(self._show_text)
        workspace.failed.connect(self._mark_fault)
        workspace.shown.connect(self._follow)
        workspace.player.changed.connect(self._hide_the_future)

    def _arrange(self) -> None:
        self._steppers, listing = QWidget(), QWidget()
        self._cyclic = QStackedWidget()  # The groups, or a blank of the same size.
        self._cyclic.addWidget(listing)
        self._cyclic.addWidget(QWidget())
        self._cyclic.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

        steppers, column = QHBoxLayout(self._steppers), QVBoxLayout(self)
        steppers.addWidget(self.previous)
        steppers.addWidget(self.next, stretch=1)
        column.addWidget(ControlRow(self.file, self.edit, self.tidy))
        column.addWidget(self.editor, stretch=1)
        for widget in (self.format, self.warnings, self.search, self._cyclic):
            column.addWidget(widget)
        inner = QVBoxLayout(listing)
        for part in (self.groups_title, self.groups, self._steppers):
            inner.addWidget(part)
        for layout in (steppers, column, inner):
            layout.setContentsMargins(0, 0, 0, 0)

    def _show_text(self) -> None:
        self.editor.show_text(self._graph.text)

    def _mark_fault(self, error: Exception) -> None:
        if isinstance(error, LineError) and self._graph.workspace.input.refused:
            self.editor.mark_line(error.line)

    def _begin(self, reading: Reading) -> None:
        self._first_reading = reading  # A folder's warnings are not in its text.
        self._show_warnings(reading.warnings)

    def _report_reading(self, reading: Reading) -> None:
        """Someone typing hears of the first warning, or that the text is now read another way."""
        first = self._first_reading
        warnings = (first if first and first.text == reading.text else reading).warnings
        self._show_warnings(warnings)
        if self.editor.hasFocus() and (warnings or reading.note != self._last_note):
            self._notice.say(str(warnings[0]) if warnings else reading.note)
        self._last_note = reading.note

    def _show_warnings(self, warnings: Sequence[LineWarning]) -> None:
        self._warnings, self._warnings_seen = warnings, 0
        self.warnings.setText(f"⚠ {counted(len(warnings), 'warning')}")
        self.warnings.setVisible(bool(warnings))
        self.format.setVisible(not warnings or self.editor.isReadOnly())  # The text needs the room.

    def _next_warning(self) -> None:
        place = self._warnings_seen % len(self._warnings)
        warning, self._warnings_seen = self._warnings[place], place + 1
        self._notice.say(f"Warning {place + 1} of {len(self._warnings)}. {warning}")
        self.editor.mark_line(None if warning.file else warning.line, scroll=True)

    def _follow(self) -> None:
        demo = self._graph.demo
        assert demo
        self._show_text()
        if not self._graph.workspace.input.refused:
            self.editor.mark_line(None)
        self._report_reading(demo.reading)
        self.format.setText(_format_in_words(demo, self.editor.isReadOnly()))
        self.format.setToolTip(tooltip(demo.reading.note))
        if not demo.options.near and not self.search.hasFocus():
            self.search.show_text("")
        groups, focused = demo.groups, self._focused()
        unlisted = f", the first {_MOST_GROUPS} listed" if len(groups) > _MOST_GROUPS else ""
        self.groups_title.setText(counted(len(groups), "cyclic group") + unlisted)
        self.groups_title.setWordWrap(bool(unlisted))
        with QSignalBlocker(self.groups):
            self.groups.clear()
            for group in groups[:_MOST_GROUPS]:
                names = [name_of(demo.unfolded, node) for node in group.members[:12]]
                item = QListWidgetItem(", ".join(names), self.groups)
                item.setToolTip(tooltip(names_of(demo.unfolded, group.members, most=12)))
            self.groups.setCurrentRow(-1 if focused is None else focused)
        self.groups.updateGeometry()
        self._steppers.setVisible(focused is not None)
        self._cyclic.setVisible(bool(groups))

    def _hide_the_future(self) -> None:
        """While the search runs, the list would give its answer away."""
        player = self._graph.workspace.player
        searching = (
            isinstance(self._graph.demo, OrderDemo) and player.step > 0 and not player.at_end
        )
        self._cyclic.setCurrentIndex(searching)

    def _focused(self) -> int | None:
        demo = self._graph.demo
        return (
            demo.options.group
            if isinstance(demo, OrderDemo) and demo.options.overview == "group"
            else None
        )

    def _toggle_group(self, item: QListWidgetItem) -> None:
        row = self.groups.row(item)
        if row == self._focused():
            self._asking.ask("cycles")
        else:
            self._asking.ask("group", group=row, fold=False, near=(), view=Extent.AUTOMATIC)

    def _step(self, way: int) -> None:
        if isinstance(demo := self._graph.demo, OrderDemo):
            self._graph.change(cycle=demo.options.cycle + way)

    def _find(self, text: str) -> None:
        self._graph.workspace.when_ready(partial(self._search, text))

    def _search(self, text: str) -> None:
        graph, demo = self._graph, self._graph.demo
        if demo is None:
            return
        if not text.strip():
            if demo.options.near:
                graph.look(near=[])
            return

        def show(found: list[str]) -> None:
            node = demo.nodes(found[:1])[0]
            self.found.emit(node)
            if not (demo.is_whole and len(demo.shown.needs) <= _EASILY_SEEN):
                graph.look(near=[node])
            names = listed([quoted(demo.unfolded.label(n)) for n in found[1:6]] + found[6:], most=5)
            others = f"Other matches: {names}." if found[1:] else ""
            graph.workspace.when_ready(partial(self._notice.say, others))

        graph.workspace.edit(partial(search, demo.unfolded, text), show)


def _format_in_words(demo: GraphDemo[Any], abridged: bool) -> str:
    name = FORMATS[demo.reading.format]
    return f"{name}; too long to show whole or to type in" if abridged else name
