"""The Show and Edit menus, and the menu of a node."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal

from recursion_core.graphs.demos.extent import Extent
from recursion_core.graphs.demos.graph_demo import GraphOptions
from recursion_core.graphs.demos.order_demo import OrderDemo
from recursion_core.graphs.demos.order_words import NAMES
from recursion_core.graphs.demos.rebuild_demo import RebuildDemo
from recursion_core.key_names import native
from recursion_desktop.tabs.dependencies.asking import Asking, node_of
from recursion_desktop.tabs.dependencies.editing import Editing
from recursion_desktop.tabs.dependencies.graph_input import GraphInput
from recursion_desktop.widgets.controls import Menu
from recursion_desktop.widgets.painted import Pointer
from recursion_desktop.widgets.stage_view import StageView
from recursion_desktop.workspace.history import REDO, UNDO

_MOST_NODES_LISTED = 40
_VIEWS = {
    Extent.AUTOMATIC: "As much as is legible",
    Extent.WHOLE: "The whole graph",
    Extent.CYCLES: "Only the cycles",
}
_HINTS = (
    "Drag a node to move it, or onto another to make an edge",
    "Ctrl+Shift+arrow moves the chosen node",
    "Click an edge to see the line that it comes from",
    "Right-click a node or an edge for more",
)


class GraphMenus(QObject):
    text_wanted = Signal()

    def __init__(
        self, graph: GraphInput, asking: Asking, editing: Editing, view: StageView
    ) -> None:
        super().__init__(graph)
        self._graph, self._asking, self._editing, self._view = graph, asking, editing, view
        self.on_stage = Menu(view)
        view.menu_requested.connect(self._open_on_stage)

    def list_views(self, menu: Menu) -> None:
        if (demo := self._graph.demo) is None:
            return
        options = demo.options
        for view, text in _VIEWS.items():
            menu.add(
                text,
                partial(self._graph.look, view=view, near=[]),
                checked=options.view is view and not options.near,
                enabled=view is not Extent.CYCLES or bool(demo.analysis.cycles),
            )
        menu.addSeparator()
        question = ("changed", options.changed) if isinstance(demo, RebuildDemo) else ("cycles", ())
        menu.add(
            "Each cyclic group as one node",
            partial(self._asking.ask, *question, fold=not options.fold),
            checked=options.fold,
            enabled=bool(demo.groups) or options.fold,
        )
        if isinstance(demo, OrderDemo):
            menu.addSeparator()
            for key, names in NAMES.items():
                text = ", ".join(names).capitalize()
                menu.add(
                    text,
                    partial(self._graph.change, names=key),
                    checked=key == self._graph.state_names,
                )

    def list_edits(self, menu: Menu) -> None:
        workspace = self._graph.workspace
        menu.add(native("Undo\tCtrl+Z"), workspace.undo, enabled=workspace.history.can_travel(UNDO))
        menu.add(
            native("Redo\tCtrl+Shift+Z"), workspace.redo, enabled=workspace.history.can_travel(REDO)
        )
        menu.addSeparator()
        if self._graph.demo and (node := self._asking.chosen_node) is not None:
            # Not every keyboard has a Menu key.
            self._list_for_node(menu.submenu(f"The node {self._graph.demo.called(node)}"), node)
        editable = bool(self._graph.demo and self._graph.demo.is_editable)
        menu.add("Add a node…\tN", self._editing.add_node, enabled=editable)
        menu.add("Flip every edge", self._graph.flip)
        menu.add("Start an empty graph", partial(self._graph.begin, GraphOptions(text="")))
        menu.addSeparator()
        for hint in _HINTS:
            menu.add(native(hint), self._view.setFocus, enabled=False)

    def _list_for_node(self, menu: Menu, node: str) -> None:
        demo, editing, ask = self._graph.demo, self._editing, self._asking.ask
        assert demo
        name = demo.called(node)
        menu.add(f"What must be rebuilt if {name} changes?", partial(ask, "changed", [node]))
        menu.add(f"In what order do I load just {name}?", partial(ask, "only", [node]))
        menu.add("Show its neighbourhood", partial(self._graph.look, near=[node]))
        menu.addSeparator()
        if not demo.is_editable:
            menu.add("Unfold the cyclic groups, to edit", partial(self._graph.change, fold=False))
            return

        def offer(title: str, nodes: Sequence[str], act: Callable[[str, str], None]) -> None:
            submenu = menu.submenu(title)
            submenu.setEnabled(bool(nodes))
            for other in nodes[:_MOST_NODES_LISTED]:
                submenu.add(demo.called(other), partial(act, node, other))
            if rest := nodes[_MOST_NODES_LISTED:]:
                submenu.add(f"{len(rest):,} more: use the text", self.text_wanted.emit)

        needs = demo.graph.needs[node]
        offer("Add an edge to", [n for n in demo.shown.needs if n not in needs], editing.link)
        offer("Delete the edge to", needs, editing.unlink)
        offer("Show the line of the edge to", needs, lambda a, b: editing.show_edge((a, b)))
        menu.add("Rename…\tF2", partial(editing.rename, node))
        menu.add(native("Delete\tDel"), partial(editing.delete, node))

    def _open_on_stage(self, pointer: Pointer) -> None:
        menu, demo, editing = self.on_stage, self._graph.demo, self._editing
        menu.empty()
        if demo is None:
            return
        if (node := node_of(pointer.key)) is not None:
            self._list_for_node(menu, node)
        elif edge := editing.choose_edge(pointer):
            text = f"Delete “{demo.called(edge[0])} needs {demo.called(edge[1])}”"
            menu.add(text, partial(editing.unlink, *edge))
        else:
            menu.add("Add a node…", partial(editing.add_node, pointer.at), enabled=demo.is_editable)
            menu.add("Tidy", self._graph.tidy)
        menu.popup(self._view.mapToGlobal(self._view.position_of(pointer.at).toPoint()))
