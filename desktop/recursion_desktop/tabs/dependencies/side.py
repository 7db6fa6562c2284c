"""What stands beside the drawing: the text, a search, and the cyclic groups."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QSignalBlocker, QSize, Qt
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
from recursion_core.graphs.demos.graph_demo import GraphDemo
from recursion_core.graphs.demos.order_demo import OrderDemo
from recursion_core.graphs.demos.picture import name_of, names_of
from recursion_core.graphs.formats import FORMATS, LineWarning
from recursion_core.graphs.model.queries import search
from recursion_core.words import counted, listed, quoted
from recursion_desktop.tabs.dependencies import menus
from recursion_desktop.tabs.dependencies.editor import Editor
from recursion_desktop.widgets.controls import Button, Label, MenuButton, tooltip
from recursion_desktop.widgets.field import Field
from recursion_desktop.widgets.look import look
from recursion_desktop.widgets.row import ControlRow

if TYPE_CHECKING:
    from recursion_desktop.tabs.dependencies.tab import DependenciesTab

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
    def __init__(self, tab: "DependenciesTab") -> None:
        super().__init__()
        self._tab = tab
        self.file = MenuButton("File", tab.files.list_actions)
        self.edit = MenuButton("Edit", partial(menus.list_edits, tab))
        self.tidy = Button("Tidy", tab.tidy, tip="Lay the graph out afresh")
        self.editor = Editor()
        self.format = Label(secondary=True)
        self.format.setWordWrap(True)
        self.warnings = Button("", self._next_warning, tip="Click to go through them")
        self._warnings: Sequence[LineWarning] = ()
        self._warnings_seen = 0
        self.search = Field("Find a node", self._find, characters=4)
        self.search.entered.connect(tab.setFocus)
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
        tab.shown.connect(self._follow)
        tab.player.changed.connect(self._hide_the_future)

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

    def show_warnings(self, warnings: Sequence[LineWarning]) -> None:
        self._warnings, self._warnings_seen = warnings, 0
        self.warnings.setText(f"⚠ {counted(len(warnings), 'warning')}")
        self.warnings.setVisible(bool(warnings))
        self.format.setVisible(not warnings or self.editor.isReadOnly())  # The text needs the room.

    def _next_warning(self) -> None:
        place = self._warnings_seen % len(self._warnings)
        warning, self._warnings_seen = self._warnings[place], place + 1
        self._tab.notice.say(f"Warning {place + 1} of {len(self._warnings)}. {warning}")
        self.editor.mark_line(None if warning.file else warning.line, scroll=True)

    def _follow(self) -> None:
        demo = self._tab.demo
        assert demo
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
        player = self._tab.player
        searching = isinstance(self._tab.demo, OrderDemo) and player.step > 0 and not player.at_end
        self._cyclic.setCurrentIndex(searching)

    def _focused(self) -> int | None:
        demo = self._tab.demo
        return (
            demo.options.group
            if isinstance(demo, OrderDemo) and demo.options.overview == "group"
            else None
        )

    def _toggle_group(self, item: QListWidgetItem) -> None:
        row = self.groups.row(item)
        if row == self._focused():
            self._tab.asking.ask("cycles")
        else:
            self._tab.asking.ask("group", group=row, fold=False, near=(), view=Extent.AUTOMATIC)

    def _step(self, way: int) -> None:
        if isinstance(demo := self._tab.demo, OrderDemo):
            self._tab.change(cycle=demo.options.cycle + way)

    def _find(self, text: str) -> None:
        tab, demo = self._tab, self._tab.demo
        if tab.must_wait(partial(self._find, text)) or demo is None:
            return
        if not text.strip():
            if demo.options.near:
                tab.look(near=[])
            return

        def show(found: list[str]) -> None:
            node = demo.nodes(found[:1])[0]
            tab.editing.choose(node)
            names = listed([quoted(demo.unfolded.label(n)) for n in found[1:6]] + found[6:], most=5)
            others = f"Other matches: {names}." if found[1:] else ""
            if demo.is_whole and len(demo.shown.needs) <= _EASILY_SEEN:
                tab.notice.say(others)
            else:
                tab.say_when_shown(others)
                tab.look(near=[node])

        tab.jobs.start(partial(search, demo.unfolded, text), show)


def _format_in_words(demo: GraphDemo[Any], abridged: bool) -> str:
    name = FORMATS[demo.reading.format]
    return f"{name}; too long to show whole or to type in" if abridged else name
