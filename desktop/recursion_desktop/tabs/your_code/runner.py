"""Everything that runs the lecturer's code: Run, Remember results, and the comparisons."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from threading import Event

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from recursion_core.programs.demo import ProgramDemo
from recursion_core.programs.remembering import cache_warning, has_cache, with_cache, without_cache
from recursion_core.programs.running import run_program
from recursion_core.progress import Progress
from recursion_core.tracing import Scene
from recursion_desktop.tabs.your_code.texts import Texts
from recursion_desktop.workspace.workspace import Workspace

Outcome = tuple[tuple[Scene, ...], str]  # What to show, and a warning.


class Runner(QObject):
    running_changed = Signal(bool)
    finished = Signal(str)  # It is on screen. The text is a warning, or empty.

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.is_running = False
        self._stop: Event | None = None
        workspace.jobs.busy_changed.connect(lambda busy: self._set_running(False))

    def run(self, texts: Texts, beside: Scene | None = None, title: str = "") -> None:
        self._stop = stop = Event()

        def job(folder: Path | None, progress: Progress) -> Outcome:
            scene = _record(texts, folder, progress, stop)
            return ((replace(scene, title=title or texts.name), beside) if beside else (scene,)), ""

        self._start(job)

    def remember(self, texts: Texts, compare: bool = False) -> None:
        """Runs the code both with `@cache` and without, to learn whether that does any harm."""
        self._stop = None  # Half a run would tell nothing.

        def job(folder: Path | None, progress: Progress) -> Outcome:
            plain = _record(texts._replace(source=without_cache(texts.source)), folder, progress)
            before, source = _demo(plain, progress), texts.source
            if not has_cache(source):
                source = with_cache(source, before.repeats.recursive)
            cached = _record(texts._replace(source=source), folder, progress)
            warning = cache_warning(before, _demo(cached, progress))
            pair = replace(plain, title="Without @cache"), replace(cached, title="With @cache")
            return (pair if compare else (cached,)), warning

        self._start(job)

    def stop(self) -> None:
        """Keeps the steps so far. A second press gives those up too."""
        if self._stop and not self._stop.is_set():
            self._stop.set()
        else:
            self._workspace.jobs.cancel()

    def _start(self, job: Callable[[Path | None, Progress], Outcome]) -> None:
        file = self._workspace.input.file
        self._workspace.read(partial(job, file and file.parent), self._show)
        self._set_running(self._workspace.jobs.busy)

    def _show(self, outcome: Outcome) -> None:
        scenes, warning = outcome
        workspace = self._workspace
        if workspace.wanted and workspace.wanted[0].options.get("puzzle"):
            scenes = tuple(each.but(title=each.title, puzzle=True) for each in scenes)
        workspace.revise(
            lambda _: scenes,
            amend=workspace.input.refused is not None,
            then=partial(self.finished.emit, warning),
        )

    def _set_running(self, running: bool) -> None:
        if running != self.is_running:
            self.is_running = running
            self.running_changed.emit(running)


def _record(
    texts: Texts, folder: Path | None, progress: Progress, stop: Event | None = None
) -> Scene:
    return run_program(texts.source, texts.call, texts.input, folder, progress, texts.name, stop)


def _demo(scene: Scene, progress: Progress) -> ProgramDemo:
    return ProgramDemo(ProgramDemo.options_of(scene), progress)
