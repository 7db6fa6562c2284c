"""MONKEY_ACTIONS=20000 and MONKEY_SEED make the long run."""

import os
from itertools import count

import pytest
from PySide6.QtWidgets import QFileDialog

from closing import WORK, close_during
from monkey import Monkey

ACTIONS = int(os.environ.get("MONKEY_ACTIONS", 800))


@pytest.mark.timeout(120 + ACTIONS // 5)
def test_a_monkey_raises_no_error_or_warning_and_leaves_no_thread(
    open_window, monkeypatch, tmp_path
):
    names = (str(tmp_path / f"saved {number}") for number in count())
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (next(names), ""))
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: ("", ""))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: "")
    window = open_window("mergesort", motion=True)
    monkey = Monkey(window, int(os.environ.get("MONKEY_SEED", 1)))
    try:
        monkey.run(ACTIONS)
    finally:
        print(*monkey.recent, sep="\n")
    assert len(window.tabs) == 7


@pytest.mark.parametrize("work", WORK)
def test_closing_during_long_work_is_clean(work):
    _, status, errors, left_behind = close_during(work, after=0.6)
    assert (status, errors, left_behind) == (0, "", [])
