"""`recursion-lab export`"""

import os
import signal
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from recursion_core.errors import InputError
from recursion_core.lessons.built_in import find_lesson
from recursion_core.lessons.lesson import Lesson
from recursion_core.progress import Progress
from recursion_desktop.commands.console import Console
from recursion_desktop.commands.export_flags import add_export_flags, chosen_options
from recursion_desktop.export.options import Options
from recursion_desktop.system_check import require_offscreen

if TYPE_CHECKING:  # Qt is imported only once it is known to start.
    from recursion_desktop.export.document import Export


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "lesson", metavar="LESSON", help="a lesson file, or a built-in lesson's name"
    )
    wanted = parser.add_mutually_exclusive_group(required=True)
    wanted.add_argument(
        "--to",
        type=Path,
        metavar="FILE",
        help=".html for a web page, .pdf for slides, .pptx, .gif, .md for a transcript; "
        ".png or .svg for a slide's last picture",
    )
    wanted.add_argument("--list-tasks", action="store_true", help="what --tasks can choose from")
    parser.add_argument("--slide", type=int, metavar="N", help="only this slide, counted from 1")
    add_export_flags(parser)


def run(args: Namespace, console: Console) -> int:
    lesson = find_lesson(args.lesson, console.warn)
    if args.slide is not None:
        if not 1 <= args.slide <= len(lesson.slides):
            raise InputError(
                f"There is no slide {args.slide}: the lesson has {len(lesson.slides)}."
            )
        lesson = Lesson(lesson.title, (lesson.standing_alone(args.slide - 1),))
    if args.list_tasks:
        _list_tasks(lesson, console)
    else:
        console.result(export_lesson(lesson, args, console), str(args.to))
    return 0


def _list_tasks(lesson: Lesson, console: Console) -> None:
    from recursion_core.tasks.offers import offers_of, usual  # It imports every demo.

    offers = offers_of(lesson, console.progress)
    chosen = usual(offers)
    tasks = [
        {"number": n, "kind": o.kind, "slide": o.slide, "title": o.task.title, "usual": n in chosen}
        for n, o in enumerate(offers, 1)
    ]
    line = "{mark}{number:3}  {kind:13}  slide {slide:<3} {title}"
    lines = (line.format(mark="*" if task["usual"] else " ", **task) for task in tasks)
    console.result({"tasks": tasks}, "\n".join(lines) or "This lesson offers no task.")


def choose_format(args: Namespace, console: Console) -> "Callable[[Lesson, Progress], Export[Any]]":
    with _stopping_between_calls(console.progress):
        _start_qt()
        from recursion_desktop.export.formats import format_of

    implied = "" if args.versions is None and args.tasks is None else "--worksheet"
    kind = format_of(args.to, args.flag or implied)
    return partial(kind, options=Options(**chosen_options(args, kind.takes, kind.title)))


def export_lesson(lesson: Lesson, args: Namespace, console: Console) -> dict[str, object]:
    """Writes `args.to`, and returns the command's JSON."""
    plan = choose_format(args, console)
    with _stopping_between_calls(console.progress):
        document = plan(lesson, console.progress)
        if document.unit != "picture":
            console.error(f"Writing {document.size}…")
        document.save(args.to, console.progress)
    for warning in document.warnings:
        console.warn(warning)
    return {"file": str(args.to), "count": document.length, "unit": document.unit}


@contextmanager
def _stopping_between_calls(progress: Progress) -> Iterator[None]:
    """Ctrl+C cancels. Raised in the middle of a call to Qt, it could come out as a SystemError."""
    before = signal.signal(signal.SIGINT, lambda *_: progress.cancelled.set())
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
        if progress.cancelled.is_set():
            raise KeyboardInterrupt


def _start_qt() -> None:
    require_offscreen()
    if sys.platform == "linux":  # Elsewhere there is always a display, and it has the fonts.
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    from PySide6.QtWidgets import QApplication

    from recursion_desktop.drawing.qt_plugins import locate_plugins
    from recursion_desktop.drawing.theme import load_fonts

    if QApplication.instance() is None:
        locate_plugins()
        QApplication(["recursion-lab"])  # PySide keeps it for the life of the process.
    load_fonts()
