"""The menu entries that every game search has: the search, its notation and its memory."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeVar

from recursion_core.games.search import Notation, Search, SearchOptions
from recursion_core.games.search_demo import NOTATION_NAMES, SEARCH_NAMES, WINDOW_MISTAKE
from recursion_desktop.widgets.controls import Menu
from recursion_desktop.workspace.workspace import Workspace

V = TypeVar("V")


def list_group(menu: Menu, names: Mapping[V, str], chosen: V, act: Callable[[V], object]) -> None:
    for value, name in names.items():
        menu.add(name, partial(act, value), checked=value is chosen)
    menu.addSeparator()


def list_searches(
    menu: Menu,
    workspace: Workspace,
    options: SearchOptions,
    set_notation: Callable[[Notation], object],
) -> None:
    list_group(menu, SEARCH_NAMES, options.search, partial(_set_search, workspace))
    list_group(menu, NOTATION_NAMES, options.notation, set_notation)


def list_memory(menu: Menu, workspace: Workspace, options: Any) -> None:
    toggle = partial(workspace.change, remember=not options.remember)
    menu.add("Remember positions", toggle, checked=options.remember)


def _set_search(workspace: Workspace, search: Search) -> None:
    """Plain minimax has no α and β to get wrong, so that mistake is left behind."""
    if search is Search.MINIMAX and any(
        scene.mistake == WINDOW_MISTAKE for scene in workspace.wanted
    ):
        workspace.revise(lambda scenes: (scenes[0].broken(None).but(search=search),))
    else:
        workspace.change(search=search)
