"""The Dependencies tab: a graph's text, its drawing and the questions about it, joined together."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from recursion_core.graphs.demos.examples import EXAMPLES, example
from recursion_core.graphs.demos.order_demo import OrderDemo, OrderOptions
from recursion_core.graphs.demos.rebuild_demo import RebuildDemo, RebuildOptions
from recursion_core.graphs.formats import Reading
from recursion_core.tracing import Scene
from recursion_core.words import counted
from recursion_desktop.tabs.dependencies.asking import Asking
from recursion_desktop.tabs.dependencies.editing import Editing
from recursion_desktop.tabs.dependencies.files import Files
from recursion_desktop.tabs.dependencies.graph_input import GraphInput
from recursion_desktop.tabs.dependencies.menus import GraphMenus
from recursion_desktop.tabs.dependencies.side import Side
from recursion_desktop.tabs.tab import DemoTab
from recursion_desktop.widgets.controls import Menu, MenuButton


class DependenciesTab(DemoTab):
    name = "dependencies"

    def __init__(self) -> None:
        super().__init__()
        workspace, view = self.workspace, self.playback.stage_view
        self.graph = graph = GraphInput(workspace)
        self.files = Files(graph, self.notice, self.sheet, self.playback)
        self.asking = Asking(graph, view)
        self.editing = Editing(graph, self.asking, self.playback)
        self.menus = menus = GraphMenus(graph, self.asking, self.editing, view)
        self.side = Side(graph, self.asking, self.notice, self.files.list_actions, menus.list_edits)
        self.show_button = MenuButton("Show", self._list_views)
        self._wants_text = True
        self.set_controls(self.asking.button, self.asking.field, self.show_button)
        self.playback.add_beside(self.side, 21)

        graph.begun.connect(self._introduce)
        graph.refocused.connect(partial(view.zoom_to, 1))
        self.editing.paste_wanted.connect(self.files.paste)
        menus.text_wanted.connect(self.side.editor.setFocus)
        self.side.found.connect(self.editing.choose)
        self.side.search.entered.connect(self.setFocus)
        self.side.editor.left.connect(self.setFocus)
        workspace.shown.connect(self._offer_the_cut)
        workspace.shown.connect(self._show_side)
        self.playback.room_changed.connect(self._show_side)

    def examples(self) -> dict[str, Scene]:
        graphs = {title: OrderOptions(text=example(name)) for name, title in EXAMPLES.items()}
        graphs["Plug-ins: load only some"] = OrderOptions(text=example("plug-ins"), only=("git",))
        scenes = {title: OrderDemo.scene(options) for title, options in graphs.items()}
        return scenes | {
            "Building a program: a bitmap changes": RebuildDemo.scene(RebuildOptions())
        }

    def show_options(self, scene: Scene) -> None:
        """The editor follows the workspace by itself."""

    def show_mode(self) -> None:
        super().show_mode()
        if self.workspace.presenting and not self.notice.is_error:
            self.notice.clear()
        self._show_side()

    # Files

    def open_file(self, path: Path) -> None:
        self.files.open(path)

    @property
    def has_file(self) -> bool:
        return self.files.is_own_graph

    @property
    def edited_file(self) -> str:
        return self.files.edited_file

    def save_file(self) -> None:
        self.files.save_again(lambda: self.workspace.input)

    def save_file_as(self) -> None:
        self.files.save_as()

    def save_edited_file(self, then: Callable[[], object]) -> None:
        self.files.save_again(lambda: self.files.unsaved() or self.workspace.input, then)

    def may_close(self, again: Callable[[], object]) -> bool:
        if busy := self.files.saves.busy:
            self.files.saves.when_settled(again)
        return not busy

    # Speaking up

    def _introduce(self, reading: Reading) -> None:
        demo = self.graph.demo
        assert demo
        edge = next(demo.shown.edges(), None) or next(demo.graph.edges(), None)
        example = f"For example, {' needs '.join(map(demo.called, edge))}." if edge else ""
        warning = f"⚠ {reading.warnings[0]}" if reading.warnings else ""
        text = " ".join(filter(None, (reading.note, example, demo.note, warning)))
        self.notice.say(text, ("Flip every edge", self.graph.flip) if edge else None)

    def _offer_the_cut(self) -> None:
        demo = self.graph.demo
        if isinstance(demo, OrderDemo) and (cut := demo.overview.cut) and self._is_for_editing:
            remove = partial(self.graph.remove, cut)
            text = "This is a preview: the text is unchanged. No edge of the set can be spared."
            self.notice.say(text, (f"Remove {counted(len(cut), 'edge')}", remove))

    # The text beside the drawing

    @property
    def _is_for_editing(self) -> bool:
        """Two stages, like an audience, need the whole window."""
        return not self.workspace.presenting and len(self.workspace.scenes) < 2

    def _show_side(self) -> None:
        # With room for only one, a slide keeps the panels that the class will see.
        gives_way = self.workspace.in_lesson and self.playback.is_narrow
        self.playback.show_beside(self._wants_text and self._is_for_editing and not gives_way)

    def _list_views(self, menu: Menu) -> None:
        self.menus.list_views(menu)
        menu.addSeparator()
        menu.add("The text beside the drawing", self._switch_side, checked=self._wants_text)

    def _switch_side(self) -> None:
        self._wants_text = not self._wants_text
        self._show_side()
