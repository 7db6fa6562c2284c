"""`recursion-lab trace --to`: a recording as a lesson of one slide, or as an export of that."""

from argparse import Namespace
from pathlib import Path

from recursion_core.errors import InputError
from recursion_core.lessons.files import ENDING, write_lesson
from recursion_core.lessons.lesson import Lesson, Slide
from recursion_core.programs.running import scene_of
from recursion_core.programs.stored import Log
from recursion_desktop.commands import export
from recursion_desktop.commands.console import Console


def check_ending(args: Namespace, console: Console) -> None:
    if not _is_lesson(args.to):
        try:
            export.choose_format(args, console)
        except InputError as error:
            raise InputError(f"{error} A lesson ends in {ENDING}.") from error


def _is_lesson(path: Path) -> bool:
    return path.name.lower().endswith(ENDING)


def write(
    args: Namespace, log: Log, source: str, call: str, typed: str, name: str, console: Console
) -> None:
    scene = scene_of(log, source, call, typed, name, console.progress)
    lesson = Lesson(call or name, (Slide((scene,)),))
    if _is_lesson(args.to):
        write_lesson(args.to, lesson, console.progress)
    else:
        export.export_lesson(lesson, args, console)
