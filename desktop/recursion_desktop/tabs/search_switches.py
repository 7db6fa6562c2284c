"""The menu entries that every game search has: the search, its notation and its memory."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeVar

from recursion_core.games.search import Notation, Search, SearchOptions
from recursion_core.games.search_demo import NOTATION_NAMES, SEARCH_NAMES, WINDOW_MISTAKE
from recursion_desktop.tabs.tab import DemoTab
from recursion_desktop.widgets.controls import Menu

V = TypeVar("V")


def list_group(menu: Menu, names: Mapping[V, str], chosen: V, act: Callable[[V], object]) -> None:
    for value, name in names.items():
        menu.add(name, partial(act, value), checked=value is chosen)
    menu.addSeparator()


def list_searches(
    menu: Menu, tab: DemoTab, options: SearchOptions, set_notation: Callable[[Notation], object]
) -> None:
    list_group(menu, SEARCH_NAMES, options.search, partial(_set_search, tab))
    list_group(menu, NOTATION_NAMES, options.notation, set_notation)


def list_memory(menu: Menu, tab: DemoTab, options: Any) -> None:
    toggle = partial(tab.change, remember=not options.remember)
    menu.add("Remember positions", toggle, checked=options.remember)


def _set_search(tab: DemoTab, search: Search) -> None:
    """Plain minimax has no α and β to get wrong, so that mistake is left behind."""
    if search is Search.MINIMAX and any(scene.mistake == WINDOW_MISTAKE for scene in tab.wanted):
        tab.load(tab.wanted[0].broken(None).but(search=search), edited=True)
    else:
        tab.change(search=search)
