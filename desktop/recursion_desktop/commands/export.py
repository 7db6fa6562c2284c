"""`recursion-lab export`"""

import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from recursion_core.errors import InputError
from recursion_core.lessons.built_in import find_lesson
from recursion_core.lessons.lesson import Lesson
from recursion_desktop.commands.console import Console
from recursion_desktop.system_check import require_offscreen

ENDINGS = (".pdf", ".gif", ".md", ".png", ".svg")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "lesson", metavar="LESSON", help="a lesson file, or a built-in lesson's name"
    )
    parser.add_argument(
        "--to",
        required=True,
        type=Path,
        metavar="FILE",
        help=".pdf for slides, .gif, .md for a transcript; .png or .svg for a slide's last picture",
    )
    parser.add_argument("--slide", type=int, metavar="N", help="only this slide, counted from 1")
    paper = parser.add_mutually_exclusive_group()
    paper.add_argument("--worksheet", action="store_true", help="the questions and blank trees")
    paper.add_argument("--answers", action="store_true", help="the worksheet's answer key")


def run(args: Namespace, console: Console) -> int:
    ending = args.to.suffix.lower()
    if ending not in ENDINGS:
        raise InputError(f"{args.to} must end in one of {', '.join(ENDINGS)}, to pick the format.")
    if (args.worksheet or args.answers) and ending != ".pdf":
        raise InputError(f"A worksheet or its answer key is a PDF, so {args.to} must end in .pdf.")
    lesson = find_lesson(args.lesson)
    if args.slide is not None:
        if not 1 <= args.slide <= len(lesson.slides):
            raise InputError(
                f"There is no slide {args.slide}: the lesson has {len(lesson.slides)}."
            )
        index = args.slide - 1
        slide = lesson.standing_alone(index)
        lesson = Lesson(lesson.title, (slide,))

    count, unit = write(lesson, args, console)
    console.result({"file": str(args.to), "count": count, "unit": unit}, str(args.to))
    return 0


def write(lesson: Lesson, args: Namespace, console: Console) -> tuple[int, str]:
    """Returns how much was written, and of what."""
    _start_qt()
    if args.to.suffix.lower() in (".png", ".svg"):
        count, unit = _save_picture(lesson, args.to, console), "picture"
    else:
        document = _document_type(args)(lesson, console.progress)
        console.error(f"Writing {document.size}…")
        document.save(args.to, console.progress)
        count, unit = document.length, document.unit
    return count, unit


def _start_qt() -> None:
    require_offscreen()
    if sys.platform == "linux":  # Elsewhere there is always a display, and it has the fonts.
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    from PySide6.QtWidgets import QApplication

    from recursion_desktop.drawing.theme import load_fonts

    if QApplication.instance() is None:
        QApplication(["recursion-lab"])  # PySide keeps it for the life of the process.
    load_fonts()


def _document_type(args: Namespace) -> type[Any]:
    from recursion_desktop.export.animation import Animation
    from recursion_desktop.export.slides import Slides
    from recursion_desktop.export.transcript import Transcript
    from recursion_desktop.export.worksheet import AnswerKey, Worksheet

    if args.worksheet or args.answers:
        return AnswerKey if args.answers else Worksheet
    return {kind.ending: kind for kind in (Slides, Animation, Transcript)}[args.to.suffix.lower()]


def _save_picture(lesson: Lesson, path: Path, console: Console) -> int:
    from recursion_desktop.drawing.theme import THEMES
    from recursion_desktop.export.pages import staged_slides
    from recursion_desktop.export.painting import SLIDE
    from recursion_desktop.export.picture import Picture

    if not lesson.slides:
        raise InputError("The lesson has no slides to export.")
    if len(lesson.slides) > 1:
        console.warn(
            f"A picture holds one slide, so this is the first of {len(lesson.slides)}: see --slide."
        )
    staged = next(staged_slides(lesson, console.progress))
    picture = Picture(staged.last_page, SLIDE.size() * 0.75, THEMES["light"])
    picture.save(path, console.progress)
    if picture.note:
        console.warn(picture.note)
    return 1
