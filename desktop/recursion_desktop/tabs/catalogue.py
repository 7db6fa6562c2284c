"""Every tab, in the order of the tab bar. Each is imported when it is first shown."""

from collections.abc import Callable
from typing import NamedTuple

from recursion_desktop.tabs.tab import DemoTab


class TabEntry(NamedTuple):
    title: str
    build: Callable[[], DemoTab]


def _connect4() -> DemoTab:
    from recursion_desktop.tabs.connect4.tab import Connect4Tab

    return Connect4Tab()


def _mergesort() -> DemoTab:
    from recursion_desktop.tabs.mergesort.tab import MergesortTab

    return MergesortTab()


def _queens() -> DemoTab:
    from recursion_desktop.tabs.queens.tab import QueensTab

    return QueensTab()


def _dependencies() -> DemoTab:
    from recursion_core.graphs.layout import start_graphviz

    start_graphviz()  # It loads on another core while the tab is imported.
    from recursion_desktop.tabs.dependencies.tab import DependenciesTab

    return DependenciesTab()


def _game_trees() -> DemoTab:
    from recursion_desktop.tabs.game_trees.tab import GameTreesTab

    return GameTreesTab()


def _classics() -> DemoTab:
    from recursion_desktop.tabs.classics.tab import ClassicsTab

    return ClassicsTab()


def _your_code() -> DemoTab:
    from recursion_desktop.tabs.your_code.tab import YourCodeTab

    return YourCodeTab()


# The keys are saved in the settings.
TABS = {
    "connect4": TabEntry("Connect 4", _connect4),
    "mergesort": TabEntry("Mergesort", _mergesort),
    "queens": TabEntry("N-Queens", _queens),
    "dependencies": TabEntry("Dependencies", _dependencies),
    "game_trees": TabEntry("Game Trees", _game_trees),
    "classics": TabEntry("Classics", _classics),
    "your_code": TabEntry("Your Code", _your_code),
}
