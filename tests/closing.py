"""Runs the real app in a process of its own, starts some long work, and closes the window."""

import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from random import Random

import psutil

from recursion_core.tracing import Scene


def _load(tab, demo, **options):
    return lambda window: window.show_tab(tab).workspace.load(Scene(demo, options))


def _lay_out(window):
    from recursion_core.graphs.layout import graphviz

    graphviz.MOST_ROWS_CROSSED = 10**9  # So that it is still at work on any machine.
    node = partial(Random(1).randrange, 600)
    text = "\n".join(f"n{node()} -> n{node()}" for _ in range(1900))
    _load("dependencies", "dependencies", text=text, view="whole")(window)


def _export(window):
    from recursion_core.lessons.built_in import find_lesson
    from recursion_desktop.export.animation import Animation

    def write(progress):
        Animation(find_lesson("alpha-beta"), progress).save(Path("a.gif"), progress)

    window.tab.workspace.jobs.start(write, print)


def _compile(window):
    from recursion_core.games.connect4.perfect.analysis import column_scores
    from recursion_core.games.connect4.position import EMPTY

    os.environ["NUMBA_CACHE_DIR"] = str(Path("cache").resolve())
    window.tab.workspace.jobs.start(lambda progress: column_scores(EMPTY, progress), print)


def _compile_ahead(window):
    from recursion_desktop.shell.app import compile_in_background

    os.environ["NUMBA_CACHE_DIR"] = str(Path("cache").resolve())
    compile_in_background()
    while not psutil.Process().children():
        time.sleep(0.01)


WORK = {
    "recording": _load("connect4", "connect4-search", moves="", depth=8, search="minimax"),
    "laying out": _lay_out,
    "reading": _load(
        "dependencies", "dependencies", text="\n".join(f"n{n}: n{n + 1}" for n in range(200_000))
    ),
    "counting": _load("queens", "queens-count", size=18),
    "compiling": _compile,
    "compiling ahead": _compile_ahead,
    "exporting": _export,
}


def close_during(work, after):
    """The seconds from closing to exit, the status, standard error, and what was left behind."""
    with tempfile.TemporaryDirectory() as folder:
        app = subprocess.Popen(
            [sys.executable, __file__, work, str(after)],
            cwd=folder,
            env=os.environ | {"RECURSION_LAB_HOME": f"{folder}/home"},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        said = app.stdout.readline()
        closed = time.perf_counter()
        app.wait(60)
        seconds = time.perf_counter() - closed
        left = [*_processes_in_session(app.pid), *Path(folder).glob("*.gif")]
        errors = app.communicate()[1]
    assert said == "closing while busy\n", errors
    return seconds, app.returncode, errors, left


def _processes_in_session(session):
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, _, _, its_session = stat.read_text("utf-8").rpartition(")")[2].split()[:4]
        except OSError:
            continue
        if state != "Z" and int(its_session) == session:
            yield stat.parent.name


def _run_app(work, after):
    from PySide6.QtCore import QTimer

    from recursion_desktop.shell import app

    def close(window):
        busy = window.tab.workspace.jobs.busy or psutil.Process().children()
        print("closing while", "busy" if busy else "idle", flush=True)
        window.close()

    def begin(window, *_, **__):
        WORK[work](window)
        QTimer.singleShot(round(after * 1000), lambda: close(window))

    app.Window.open_path = begin
    return app.run(Path())


if __name__ == "__main__":
    sys.exit(_run_app(sys.argv[1], float(sys.argv[2])))
