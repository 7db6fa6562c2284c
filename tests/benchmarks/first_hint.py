"""The first Hint of a first launch against that of a later one, in the app as it is started."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

sys.path.append(str(Path(__file__).parents[1]))

import psutil
from in_window import Frames, run_for, stall
from PySide6.QtCore import QEventLoop, QTimer
from report import figure, paired_ratio, percentile

from recursion_desktop import commands
from recursion_desktop.shell import app

SECONDS_BEFORE_THE_HINT = 30
SECONDS_OF_PAINTING = 8


def first_hint():
    def launch(cache, seconds):
        words = [sys.executable, __file__, str(seconds)]
        settings = os.environ | {"NUMBA_CACHE_DIR": cache}
        return json.loads(subprocess.check_output(words, env=settings))

    hints, busy, idle = [], [], []
    for _ in range(3):
        with tempfile.TemporaryDirectory() as cache:
            first, later = launch(cache, SECONDS_BEFORE_THE_HINT), launch(cache, 6)
        hints.append((later["hint"], first["hint"]))
        busy += first["busy"]
        idle += first["idle"] + later["idle"]
    later, first = map(median, zip(*hints, strict=True))
    baseline = f"{first:.2f} s; at a later launch, {later:.2f} s"
    figure("First Hint, 30 s after a first launch", paired_ratio(hints), "×", baseline, at_most=1.5)
    calm, loaded = percentile(idle, 0.99), percentile(busy, 0.99)
    baseline = f"{loaded:.1f} ms, over {sum(busy) / 3000:.1f} s a launch; idle, {calm:.1f} ms"
    figure("p99 frame gap while compiling ahead", loaded / calm, "×", baseline, at_most=1.3)
    stall("compiling ahead", max(busy), idle)


def measure(window):
    """Paints for a while, sorting the frames by whether a compiler was at work. Then a Hint."""
    due, gaps = time.monotonic() + float(sys.argv[1]), {"busy": [], "idle": []}
    run_for(1)
    frames = Frames(window)
    stop = min(due, time.monotonic() + SECONDS_OF_PAINTING)
    while time.monotonic() < stop:
        run_for(1)
        these = frames.gaps()
        gaps["busy" if psutil.Process().children() else "idle"] += these
        frames.times.clear()  # Looking for children is not the app's own work.
    frames.timer.stop()
    run_for(max(0, due - time.monotonic()))
    loop, started = QEventLoop(), time.perf_counter()
    window.tab.advice.hinted.connect(loop.quit)
    window.tab.advice._ask_for_hint()
    loop.exec()
    print(json.dumps(gaps | {"hint": time.perf_counter() - started}))
    window.close()


if __name__ == "__main__":
    app.report_errors_in = lambda window: QTimer.singleShot(0, lambda: measure(window))
    sys.exit(commands.main([]))
