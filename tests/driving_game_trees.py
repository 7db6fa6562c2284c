"""Using the Game Trees tab of the real window."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from driving import (
    click_spot,
    press,
)
from recursion_core.games.trees.text import write_tree
from recursion_desktop.stages.game_trees.hand_made import Place


def keys(tab, *names):
    press(tab.window(), *names)


def enter(tab, *values):
    """Type each into whatever has the focus."""
    for value in values:
        QTest.keyClicks(QApplication.focusWidget(), value)
        keys(tab, "Return")


def shown(tab):
    return write_tree(tab.workspace.recording.demo.shown)


def click_node(tab, *path):
    click_spot(tab.playback.stage_view, Place(path))


def tips(tab):
    tab.playback.stage_view.repaint()
    return "\n".join(spot.tip for spot in tab.playback.stage_view.spots)
