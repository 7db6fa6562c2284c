"""MONKEY_ACTIONS=20000 and MONKEY_SEED make the long run."""

import os
from itertools import count, pairwise

import pytest
from PIL import Image
from PySide6.QtWidgets import QFileDialog

from closing import WORK, close_during
from monkey import EDITS, Monkey, kind_of

ACTIONS = int(os.environ.get("MONKEY_ACTIONS", 800))


def edits_between(before, after):
    """As the monkey names them, but read from the slides themselves."""
    gone, come = (
        [slide for slide in one if not any(slide is each for each in other)]
        for one, other in ((before, after), (after, before))
    )
    if len(gone) == len(come) == 1:
        return {("reword" if gone[0].notes == come[0].notes else "annotate", kind_of(come[0]))}
    if gone or come:
        return {("delete", kind_of(s)) for s in gone} | {("add", kind_of(s)) for s in come}
    return {("move", kind_of(a)) for a, b in zip(before, after, strict=False) if a is not b}


@pytest.mark.timeout(120 + ACTIONS // 5)
def test_a_monkey_raises_no_error_or_warning_and_leaves_no_thread(
    open_window, monkeypatch, tmp_path
):
    names = (str(tmp_path / f"saved {number}") for number in count())
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (next(names), ""))
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: ("", ""))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: "")
    window = open_window("mergesort", motion=True)
    Image.new("RGB", (16, 9), "red").save(picture := tmp_path / "picture.png")
    monkey = Monkey(window, int(os.environ.get("MONKEY_SEED", 1)), picture)
    tabs, versions, document = set(), [()], window.lessons.document
    window.tab_set.chosen.connect(lambda: tabs.add(window.tab.name))
    document.changed.connect(lambda: versions.append(document.lesson.slides))
    try:
        monkey.run(ACTIONS)
    finally:
        print(*monkey.recent, sep="\n")
    assert len(tabs) == 7
    assert set().union(*(edits_between(*pair) for pair in pairwise(versions))) == set(EDITS)


@pytest.mark.parametrize("work", WORK)
def test_closing_during_long_work_is_clean(work):
    _, status, errors, left_behind = close_during(work, after=0.6)
    assert (status, errors, left_behind) == (0, "", [])
