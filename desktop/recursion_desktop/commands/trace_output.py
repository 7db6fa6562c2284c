"""`recursion-lab trace --to`: a recording as a lesson of one slide, or as an export of that."""

from argparse import ArgumentParser
from pathlib import Path

from recursion_core.errors import InputError
from recursion_core.lessons.files import ENDING, write_lesson
from recursion_core.lessons.lesson import Lesson, Slide
from recursion_core.programs.running import scene_of
from recursion_core.programs.stored import Log
from recursion_desktop.commands import export
from recursion_desktop.commands.console import Console


def check_ending(path: Path) -> None:
    endings = (ENDING, *export.ENDINGS)
    if not path.name.lower().endswith(endings):
        raise InputError(f"{path} must end in one of {', '.join(endings)}, to pick the format.")


def write(
    path: Path, log: Log, source: str, call: str, typed: str, name: str, console: Console
) -> None:
    scene = scene_of(log, source, call, typed, name, console.progress)
    lesson = Lesson(call or name, (Slide((scene,)),))
    if path.name.lower().endswith(ENDING):
        write_lesson(path, lesson, console.progress)
        return
    parser = ArgumentParser()
    export.add_arguments(parser)  # For the defaults of its other flags.
    export.write(lesson, parser.parse_args(["lesson", f"--to={path}"]), console)
