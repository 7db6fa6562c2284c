"""The export dialog's widget for each field of `Options`."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from recursion_core.lessons.lesson import Lesson
from recursion_desktop.widgets.controls import Toggle

# Given what is being exported, the option's value now, and what to call with a new value.
Control = Callable[[Lesson, Any, Callable[[Any], object]], QWidget]


def _notes(lesson: Lesson, value: bool, choose: Callable[[bool], object]) -> QWidget:
    toggle = Toggle("With my notes", choose, tip="Whoever has the file can read them")
    toggle.setChecked(value)
    return toggle


CONTROLS: dict[str, Control] = {"notes": _notes}

# Options that name parts of one lesson, and so are forgotten when another is exported.
OF_ONE_LESSON: tuple[str, ...] = ()
