"""Run: from the user's text to a scene that holds its own recording."""

from pathlib import Path
from threading import Event

from recursion_core.programs.demo import ProgramDemo, ProgramOptions
from recursion_core.programs.outline import Outline
from recursion_core.programs.recording import record
from recursion_core.programs.source import tidied
from recursion_core.programs.stored import Log, pack
from recursion_core.progress import Progress
from recursion_core.tracing import Scene


def run_program(
    source: str,
    call: str = "",
    input: str = "",
    folder: Path | None = None,
    progress: Progress | None = None,
    name: str = "",
    stop: Event | None = None,
) -> Scene:
    """Runs the code, so call it only when the user has asked, and in a worker.

    With no call the whole file is run. `folder` holds the modules beside it, and `name` is the
    file's. A syntax error raises LineError; any other failure is part of the recording.
    """
    source, call, progress = tidied(source), call.strip(), progress or Progress()
    log = record(Outline(source), source, call, input, folder, progress, name, stop=stop)
    return scene_of(log, source, call, input, name, progress)


def scene_of(log: Log, source: str, call: str, typed: str, name: str, progress: Progress) -> Scene:
    options = ProgramOptions(
        source=source, call=call, input=typed, name=name, recording=pack(log, progress)
    )
    return ProgramDemo.scene(options)
