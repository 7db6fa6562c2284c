"""Editing a tree on the stage."""

from collections.abc import Callable, Hashable
from functools import partial

from recursion_core.errors import InputError
from recursion_core.games.trees import editing
from recursion_core.games.trees.text import read_number, write_number
from recursion_core.games.trees.tree import Path, Tree, named
from recursion_core.key_names import native
from recursion_core.tracing import Caption, Tone
from recursion_desktop.stages.game_trees.hand_made import Place
from recursion_desktop.tabs.game_trees.node_bar import NodeBar
from recursion_desktop.tabs.playback_view import PlaybackView
from recursion_desktop.widgets.controls import Button
from recursion_desktop.widgets.notices import Notice
from recursion_desktop.widgets.painted import Pointer
from recursion_desktop.workspace.workspace import Workspace

_HELP = "Click a node and type its value; Enter goes to the next leaf. Drag a node to reorder it."
_HELP_INSIDE = "Add a child, or type an estimate to use at the depth limit."


class Editor(NodeBar):
    def __init__(
        self,
        workspace: Workspace,
        playback: PlaybackView,
        notice: Notice,
        load: Callable[[Tree], None],
        close: Callable[[], None],
    ) -> None:
        super().__init__(workspace, playback, notice)
        self._load = load
        self._tree = Tree()  # As last asked for, so that quick edits build on each other.
        self.add_child = Button("Add child", self._add_child)
        self.remove = Button("Remove", self.cross_out, tip="The node and all below it (X)")
        self.earlier = Button("◀ Earlier", partial(self._shift, -1), tip="Before its sibling")
        self.later = Button("Later ▶", partial(self._shift, 1), tip="After its sibling")
        self.done = Button("Done", close, primary=True)
        self.add(self.field, self.add_child, self.remove, self.earlier, self.later, self.done)
        playback.stage_view.dragged.connect(self._drag)

    def begin(self) -> None:
        self.selected = ()
        self.go_on()

    def follow(self) -> None:
        """Take up the tree on screen, unless an edit of it is on its way."""
        if not (self.workspace.loading and self._tree.children):
            self._tree = self.stage.demo.shown
        while self.selected not in self.paths():
            self.selected = self.selected[:-1]
        self.refresh()
        is_inner = self._tree.at(self.selected).children
        self.playback.say(Caption(_HELP_INSIDE if is_inner else native(_HELP), Tone.PLAIN))

    def click(self, path: Path) -> None:
        if self.flush() and path in self.paths():
            self.select(path)

    def paths(self) -> list[Path]:
        return [path for path, _ in self._tree.walk()]

    def text_at(self, path: Path) -> str:
        label = self._tree.at(path).label
        return "" if label is None else write_number(label)

    def refresh(self) -> None:
        super().refresh()
        path = self.selected
        self.field.setPlaceholderText("Estimate" if self._tree.at(path).children else "Value")
        self.remove.setEnabled(bool(path))
        self.earlier.setEnabled(bool(path) and path[-1] > 1)
        self.later.setEnabled(bool(path) and path[-1] < len(self._tree.at(path[:-1]).children))

    def write(self, text: str) -> None:
        label = read_number(text) if text.strip() else None
        self._change(editing.with_label(self._tree, self.selected, label))

    def go_on(self) -> None:
        leaves = [path for path, node in self._tree.walk() if not node.children]
        self.select(next((path for path in leaves if path > self.selected), leaves[0]))

    def cross_out(self) -> None:
        self._edit(editing.without, then=self.selected[:-1])

    def _add_child(self) -> None:
        if self.flush():
            node = self._tree.at(self.selected)
            label = 0 if node.children else node.label or 0
            self._edit(partial(editing.with_child, label=label), then=self.selected)

    def _shift(self, way: int) -> None:
        self._move_to(self.selected[-1] + way)

    def _move_to(self, place: int) -> None:
        self._edit(partial(editing.moved, place=place), then=(*self.selected[:-1], place))

    def _drag(self, key: Hashable, pointer: Pointer, dropped: bool) -> None:
        """The ring shows the place that the node would take."""
        if not (self.isVisible() and isinstance(key, Place) and key.path) or self.workspace.loading:
            return
        view = self.playback.stage_view
        distances = {
            spot.key.path: (spot.rect.center() - pointer.at).manhattanLength()
            for spot in view.spots
            if isinstance(spot.key, Place) and spot.key.path and spot.key.path[:-1] == key.path[:-1]
        }
        nearest = min(distances, key=distances.__getitem__, default=key.path)
        self.workspace.select(nearest)
        if dropped and self.flush():
            self.selected = key.path
            self._move_to(nearest[-1])

    def _edit(self, edit: Callable[[Tree, Path], Tree], then: Path) -> None:
        if not self.flush():
            return
        try:
            self._change(edit(self._tree, self.selected))
        except InputError as error:
            self.notice.report(error)
        else:
            self.select(then)

    def _change(self, tree: Tree) -> None:
        if tree != self._tree:
            self._tree = named(tree)
            self._load(self._tree)
