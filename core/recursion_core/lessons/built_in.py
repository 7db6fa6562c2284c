"""The lessons that ship with the app."""

import json
from collections.abc import Callable
from os.path import isfile  # Unlike Path.is_file, it never raises.
from pathlib import Path

from recursion_core.errors import InputError
from recursion_core.lessons.files import ENDING, read_lesson
from recursion_core.lessons.lesson import Lesson
from recursion_core.words import listed, quoted
from recursion_resources import ROOT

FOLDER = ROOT / "lessons"
FIRST = ("first-recursion", "tree-recursion")  # The others build on these.


def built_in_lessons() -> dict[str, Path]:
    """Each one's file, by its name."""
    files = {path.name.removesuffix(ENDING): path for path in sorted(FOLDER.glob(f"*{ENDING}"))}
    return {name: files[name] for name in FIRST if name in files} | files


def built_in_titles() -> dict[str, str]:
    """Each one's title, by its name. Quick, since no demo is imported to check the slides."""
    return {
        name: json.loads(path.read_bytes())["title"] for name, path in built_in_lessons().items()
    }


def find_lesson(file_or_name: str | Path, warn: Callable[[str], object] | None = None) -> Lesson:
    """The lesson in a file, or else the built-in lesson of that name."""
    path, names = Path(file_or_name), built_in_lessons()
    is_bare_name = str(file_or_name) == path.stem
    if not is_bare_name or isfile(path):  # noqa: PTH113
        return read_lesson(path, warn)
    if path.name not in names:
        known = f"; the built-in lessons are {listed(list(names))}" if names else ""
        raise InputError(f"There is no file or lesson called {quoted(path.name)}{known}.")
    return read_lesson(names[path.name])
