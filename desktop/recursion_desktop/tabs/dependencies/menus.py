"""The Show and Edit menus, and the menu of a node."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from recursion_core.graphs.demos.extent import Extent
from recursion_core.graphs.demos.graph_demo import GraphOptions
from recursion_core.graphs.demos.order_demo import OrderDemo
from recursion_core.graphs.demos.order_words import NAMES
from recursion_core.graphs.demos.rebuild_demo import RebuildDemo
from recursion_desktop.widgets.controls import Menu
from recursion_desktop.workspace.history import REDO, UNDO

if TYPE_CHECKING:
    from recursion_desktop.tabs.dependencies.tab import DependenciesTab

_MOST_NODES_LISTED = 40
_VIEWS = {
    Extent.AUTOMATIC: "As much as is legible",
    Extent.WHOLE: "The whole graph",
    Extent.CYCLES: "Only the cycles",
}
_HINTS = (
    "Drag a node to move it, or onto another to make an edge",
    "Ctrl+Shift and an arrow moves the chosen node",
    "Right-click a node or an edge for more",
)


def list_views(tab: "DependenciesTab", menu: Menu) -> None:
    if (demo := tab.demo) is None:
        return
    options = demo.options
    for view, text in _VIEWS.items():
        menu.add(
            text,
            partial(tab.look, view=view, near=[]),
            checked=options.view is view and not options.near,
            enabled=view is not Extent.CYCLES or bool(demo.analysis.cycles),
        )
    menu.addSeparator()
    question = ("changed", options.changed) if isinstance(demo, RebuildDemo) else ("cycles", ())
    menu.add(
        "Each cyclic group as one node",
        partial(tab.asking.ask, *question, fold=not options.fold),
        checked=options.fold,
        enabled=bool(demo.groups) or options.fold,
    )
    menu.add("The text beside the drawing", tab.switch_side, checked=tab.wants_text)
    if isinstance(demo, OrderDemo):
        menu.addSeparator()
        for key, names in NAMES.items():
            text = ", ".join(names).capitalize()
            menu.add(text, partial(tab.change, names=key), checked=key == tab.state_names)


def list_edits(tab: "DependenciesTab", menu: Menu) -> None:
    menu.add("Undo\tCtrl+Z", tab.undo, enabled=tab.history.can_travel(UNDO))
    menu.add("Redo\tCtrl+Shift+Z", tab.redo, enabled=tab.history.can_travel(REDO))
    menu.addSeparator()
    if tab.demo and (node := tab.editing.chosen_node) is not None:
        # Not every keyboard has a Menu key.
        list_for_node(tab, menu.submenu(f"The node {tab.demo.called(node)}"), node)
    editable = bool(tab.demo and tab.demo.is_editable)
    menu.add("Add a node…\tIns", tab.editing.add_node, enabled=editable)
    menu.add("Flip every edge", tab.flip)
    menu.add("Start an empty graph", partial(tab.begin, GraphOptions(text="")))
    menu.addSeparator()
    for hint in _HINTS:
        menu.add(hint, tab.setFocus, enabled=False)


def list_for_node(tab: "DependenciesTab", menu: Menu, node: str) -> None:
    demo, editing, ask = tab.demo, tab.editing, tab.asking.ask
    assert demo
    name = demo.called(node)
    menu.add(f"What must be rebuilt if {name} changes?", partial(ask, "changed", [node]))
    menu.add(f"In what order do I load just {name}?", partial(ask, "only", [node]))
    menu.add("Show its neighbourhood", partial(tab.look, near=[node]))
    menu.addSeparator()
    if not demo.is_editable:
        menu.add("Unfold the cyclic groups, to edit", partial(tab.change, fold=False))
        return

    def offer(title: str, nodes: Sequence[str], act: Callable[[str, str], None]) -> None:
        submenu = menu.submenu(title)
        submenu.setEnabled(bool(nodes))
        for other in nodes[:_MOST_NODES_LISTED]:
            submenu.add(demo.called(other), partial(act, node, other))
        if rest := nodes[_MOST_NODES_LISTED:]:
            submenu.add(f"{len(rest):,} more: use the text", tab.side.editor.setFocus)

    needs = demo.graph.needs[node]
    offer("Add an edge to", [n for n in demo.shown.needs if n not in needs], editing.link)
    offer("Delete the edge to", needs, editing.unlink)
    menu.add("Rename…\tF2", partial(editing.rename, node))
    menu.add("Delete\tDel", partial(editing.delete, node))
