"""The export dialog's widget for each field of `Options`."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from recursion_core.lessons.lesson import Lesson
from recursion_desktop.export.options import MOST_VERSIONS
from recursion_desktop.shell.task_list import TaskList
from recursion_desktop.widgets.controls import Picker, Toggle

# Given what is being exported, the option's value now, and what to call with a new value.
Control = Callable[[Lesson, Any, Callable[[Any], object]], QWidget]


def _notes(lesson: Lesson, value: bool, choose: Callable[[bool], object]) -> QWidget:
    toggle = Toggle("With my notes", choose, tip="Whoever has the file can read them")
    toggle.setChecked(value)
    return toggle


def _one_of(pattern: str, choices: dict[Any, str]) -> Control:
    def control(lesson: Lesson, value: Any, choose: Callable[[Any], object]) -> QWidget:
        picker = Picker(pattern, choices, choose)
        picker.set_value(value)
        return picker

    return control


CONTROLS: dict[str, Control] = {
    "notes": _notes,
    "paper": _one_of("Paper: {}", {"a4": "A4", "letter": "Letter"}),
    "tasks": TaskList,
    "versions": _one_of("Versions: {}", {n: str(n) for n in range(1, MOST_VERSIONS + 1)}),
    "seed": _one_of("Seed: {}", {n: str(n) for n in range(1, 10)}),
}

# Options that name parts of one lesson, and so are forgotten when another is exported.
OF_ONE_LESSON: tuple[str, ...] = ("tasks",)
