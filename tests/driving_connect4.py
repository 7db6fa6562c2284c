"""Playing Connect 4 in the real window."""

import pytest
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest

from driving import (
    click_spot,
    press,
)
from recursion_core.games.connect4.levels import LEVELS


def hurry(window, *keys):
    """Like `press`, without waiting for anything."""
    for key in keys:
        QTest.keySequence(window.tab.playback.stage_view, QKeySequence(key))


def button(tab, label):
    click_spot(tab.playback.stage_view, label)


def on_screen(tab):
    return tab.workspace.recording.demo.options.moves[: tab.player.step]


def stage(tab):
    return tab.playback.prepared[0].stage


def answered(columns, level="medium"):
    """The game in which Red plays these columns."""
    moves = []
    for column in columns:
        moves.append(int(column))
        moves.append(LEVELS[level].reply(moves).column)
    return "".join(map(str, moves))


def take(window, wanted):
    """By the clicker alone."""
    for _ in range(20):
        pointed = window.tab.choices.pointed
        if wanted in (pointed, getattr(pointed, "label", None)):
            press(window, "PgDown")
            return
        press(window, "PgUp")
    pytest.fail(f"{wanted} is not among the choices")
