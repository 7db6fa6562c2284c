"""The switches of a search. The tab shows them while one is open."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from recursion_core.games.connect4.search_demo import MOST_DEPTH, ORDER_NAMES, Connect4SearchDemo
from recursion_core.games.connect4.searching import Connect4Options, Order
from recursion_core.games.search import Search
from recursion_core.games.search_demo import NOTATION_NAMES, SEARCH_NAMES, WINDOW_MISTAKE
from recursion_core.tracing import Scene
from recursion_desktop.widgets.controls import Menu, MenuButton, Picker


class SearchControls:
    """Two buttons, so that the row still fits a projector."""

    def __init__(self, change: Callable[..., object]) -> None:
        self._change = change
        self._options = Connect4Options()
        self._needs_window = False
        self.switches = MenuButton(
            SEARCH_NAMES[self._options.search],
            self._list_switches,
            tip="The search, its notation, its order of moves and its memory",
        )
        depths = {depth: str(depth) for depth in range(1, MOST_DEPTH + 1)}
        self.depth = Picker("Depth {}", depths, lambda depth: change(depth=depth))
        self.widgets = self.switches, self.depth

    def show_options(self, scene: Scene) -> None:
        self._options = Connect4SearchDemo.options_of(scene)
        self._needs_window = scene.mistake == WINDOW_MISTAKE
        self.switches.setText(SEARCH_NAMES[self._options.search])
        self.depth.set_value(self._options.depth)

    def _list_switches(self, menu: Menu) -> None:
        options = self._options
        # A shuffled order is listed only when a level has chosen it.
        orders = {
            order: name.capitalize()
            for order, name in ORDER_NAMES.items()
            if order is not Order.SHUFFLED or order is options.order
        }
        groups: dict[str, Mapping[Any, str]] = {
            "search": SEARCH_NAMES,
            "notation": NOTATION_NAMES,
            "order": orders,
        }
        for option, names in groups.items():
            for value, name in names.items():
                change = partial(self._change, **{option: value})
                possible = not (self._needs_window and value is Search.MINIMAX)
                menu.add(name, change, checked=getattr(options, option) is value, enabled=possible)
            menu.addSeparator()
        toggle = partial(self._change, remember=not options.remember)
        menu.add("Remember positions", toggle, checked=options.remember)
