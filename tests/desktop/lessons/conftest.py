import threading
from pathlib import Path

import pytest

from driving import settle
from recursion_core.lessons.files import write_lesson
from recursion_core.lessons.lesson import Lesson
from recursion_desktop.lessons.playing import slide_cache as slide_cache


@pytest.fixture
def format_1():
    return Path(__file__).parents[2] / "core" / "lessons" / "format-1.lesson.json"


@pytest.fixture
def open_lesson(open_window, format_1, tmp_path):
    """Opens the window on these slides, or on a copy of the format-1 lesson."""
    windows = []

    def open_with(*slides):
        path = tmp_path / "talk.lesson.json"
        if slides:
            write_lesson(path, Lesson("Talk", slides))
        else:
            path.write_bytes(format_1.read_bytes())
        windows.append(window := open_window("mergesort"))
        window.open_path(path)
        settle()
        return window

    yield open_with
    for window in windows:
        window.lessons.document.open(Lesson(""))  # So that closing has nothing to ask.


@pytest.fixture
def gate(monkeypatch):
    """While it is clear, no slide finishes being recorded."""
    event, record = threading.Event(), slide_cache.prepare_scenes

    def held_up(scenes, stage, progress):
        while not event.wait(0.002):
            progress.check()
        return record(scenes, stage, progress)

    monkeypatch.setattr(slide_cache, "prepare_scenes", held_up)
    event.set()
    return event
