"""The switches of a search. The tab shows them while one is open."""

from functools import partial

from recursion_core.games.connect4.search_demo import MOST_DEPTH, ORDER_NAMES, Connect4SearchDemo
from recursion_core.games.connect4.searching import Connect4Options, Order
from recursion_core.games.connect4.verdict_demo import VerdictDemo
from recursion_core.games.search_demo import SEARCH_NAMES
from recursion_core.tracing import Scene
from recursion_desktop.tabs.search_switches import list_group, list_memory, list_searches
from recursion_desktop.widgets.controls import Menu, MenuButton, Picker
from recursion_desktop.workspace.workspace import Workspace


class SearchControls:
    """Two buttons, so that the row still fits a projector."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._options = Connect4Options()
        self.switches = MenuButton(
            SEARCH_NAMES[self._options.search],
            self._list_switches,
            tip="The search, its notation, its order of moves and its memory",
        )
        depths = {depth: str(depth) for depth in range(1, MOST_DEPTH + 1)}
        self.depth = Picker("Depth {}", depths, lambda depth: workspace.change(depth=depth))
        self.widgets = self.switches, self.depth

    def show_options(self, scene: Scene) -> None:
        self._options = Connect4SearchDemo.options_of(scene)
        self.switches.setText(SEARCH_NAMES[self._options.search])
        self.switches.setVisible(scene.demo == Connect4SearchDemo.name)
        self.depth.set_value(self._options.depth)

    def open(self, demo: str) -> None:
        """The verdicts and the search have the same options."""
        self._workspace.revise(
            lambda scenes: (Scene(demo, scenes[0].options),), stage="", from_controls=False
        )

    def _list_switches(self, menu: Menu) -> None:
        workspace, options = self._workspace, self._options
        # A shuffled order is listed only when a level has chosen it.
        orders = {
            order: name.capitalize()
            for order, name in ORDER_NAMES.items()
            if order is not Order.SHUFFLED or order is options.order
        }
        list_searches(
            menu, workspace, options, lambda notation: workspace.change(notation=notation)
        )
        list_group(menu, orders, options.order, lambda order: workspace.change(order=order))
        list_memory(menu, workspace, options)
        menu.addSeparator()
        menu.add("Show the verdicts", partial(self.open, VerdictDemo.name))
