"""The real window: launch, smoothness, painting, idling, memory and closing."""

import compileall
import ctypes
import gc
import resource
import subprocess
import sys
import time
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import median

from inputs import MILLION_STEPS, SMALL_AND_LARGE
from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication
from report import figure, paired_ratio, percentile, timed

from closing import WORK, close_during
from driving import press, settle, wait
from recursion_core.games.connect4.opponents import PERFECT
from recursion_core.lessons.built_in import built_in_lessons
from recursion_core.lessons.lesson import Lesson, Slide
from recursion_core.tracing import Scene
from recursion_desktop.shell.window import Window
from recursion_desktop.tabs.catalogue import TABS
from recursion_desktop.workspace.jobs import workers_running
from recursion_desktop.workspace.settings import Settings, data_folder, save_settings

EMPTY_WINDOW = """
import os
from PySide6.QtWidgets import QApplication, QWidget
class Empty(QWidget):
    def paintEvent(self, event):
        os._exit(0)
app = QApplication([])
window = Empty()
window.resize(1728, 972)
window.show()
app.exec()
"""
FIRST_PICTURE = """
import gc, os, sys
from recursion_desktop import commands
gc.disable()  # As main does before these imports.
from recursion_desktop.widgets import stage_view
paint = stage_view.StageView.paintEvent
def paint_and_leave(view, event):
    paint(view, event)
    if view.stage:
        os._exit(0)
stage_view.StageView.paintEvent = paint_and_leave
commands.main([])
sys.exit(1)
"""
LONG_WORK = {
    "connect4": MILLION_STEPS[1],
    "mergesort": SMALL_AND_LARGE["mergesort"][1],
    "queens": MILLION_STEPS[0],
    "dependencies": SMALL_AND_LARGE["dependencies"][1],
    "game_trees": MILLION_STEPS[2],
    "classics": SMALL_AND_LARGE["prime"][1],
    "your_code": Scene("your-code", {"example": "fibonacci", "call": "fib(22)"}),
}


def open_window(tab):
    window = Window(tab)
    window.setGeometry(0, 0, 1920, 1080)
    window.show()
    window.activateWindow()
    wait(0.3)
    settle()
    return window


def close(window):
    window.close()
    settle()
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def run_for(seconds):
    """In Qt's own event loop, as the app runs."""
    loop = QEventLoop()
    QTimer.singleShot(round(seconds * 1000), loop.quit)
    loop.exec()


def launch():
    for root in ("core", "desktop", "resources"):  # As pip does, and Python at a first launch.
        compileall.compile_dir(Path(__file__).parents[2] / root, quiet=1)

    def seconds(*script):
        return timed(subprocess.check_call, [sys.executable, "-c", *script])[1]

    for tab in TABS:
        save_settings(Settings(tab=tab))
        rounds = [(seconds(EMPTY_WINDOW), seconds(FIRST_PICTURE)) for _ in range(21)]
        empty, ours = map(median, zip(*rounds, strict=True))
        baseline = f"{ours * 1000:.0f} ms; an empty window, {empty * 1000:.0f} ms"
        ratio = paired_ratio(rounds)
        figure(f"Launch to first picture, {tab}", ratio, "×", baseline, at_most=3)


class Frames(QObject):
    """Repaints the stage sixty times a second, as a glide does, and notes each frame's time."""

    def __init__(self, window):
        super().__init__()
        self.window, self.times = window, []
        self.timer = QTimer(self, interval=16, timerType=Qt.TimerType.PreciseTimer)
        self.timer.timeout.connect(self.paint)
        self.timer.start()

    def paint(self):
        self.window.tab.playback.stage_view.repaint()
        self.times.append(time.perf_counter())

    def gaps(self):
        times, self.times = self.times, self.times[-1:]
        return [1000 * (later - earlier) for earlier, later in pairwise(times)]


def stall(what, longest, idle_gaps):
    frame = median(idle_gaps)
    baseline = f"{longest:.0f} ms; an idle frame, {frame:.1f} ms"
    figure(f"Longest stall, {what}", longest / frame, "frames", baseline, at_most=8)


def smoothness():
    for name, scene in LONG_WORK.items():
        window = open_window(name)
        tab = window.tab
        usual, frames = tab.workspace.scenes, Frames(window)
        run_for(16)  # A thousand frames, so that the percentile is not set by three of them.
        idle, busy, longest, loop = frames.gaps(), [], 0, QEventLoop()
        while len(busy) < 1000:
            frames.gaps()
            tab.workspace.load(scene)
            tab.workspace.jobs.busy_changed.connect(loop.quit)
            loop.exec()
            tab.workspace.jobs.busy_changed.disconnect(loop.quit)
            busy += frames.gaps()
            # Showing the result, and then dropping it, must not stall either.
            run_for(0.2)
            tab.workspace.load(*usual)
            run_for(0.4)
            longest = max(longest, *busy, *frames.gaps())
        calm, loaded = percentile(idle, 0.99), percentile(busy, 0.99)
        figure(
            f"p99 frame gap while busy, {name}",
            loaded / calm,
            "×",
            f"{loaded:.1f} ms; idle, {calm:.1f} ms",
            at_most=1.3,
        )
        stall(name, longest, idle)
        frames.timer.stop()
        close(window)


def switching():
    """Whatever else the GUI thread does at a key: building a tab, restyling them all, saving."""
    window = open_window("connect4")
    gc.freeze()  # As the app does once its window is up.
    frames, lessons = Frames(window), window.lessons
    run_for(1)
    idle = frames.gaps()
    huge = Lesson("Huge", (Slide((SMALL_AND_LARGE["dependencies"][1],)),) * 8)
    acts = {f"first showing {name}": partial(window.show_tab, name) for name in list(TABS)[1:]}
    acts |= {
        "larger text": partial(window.appearance.change_text_size, 1),
        "another theme": partial(window.appearance.set_theme, "dark"),
        "F5": window.presentation.present,
        "Esc": window.presentation.leave,
        "loading the solver": lambda: window.show_tab("connect4").game.set_player(0, PERFECT),
        "a full collection of garbage": gc.collect,
        "opening a lesson": partial(lessons.lesson_files.open_built_in, "alpha-beta"),
        "pasting 1 MB": lambda: window.tabs["mergesort"].items.insert("12345 " * 170_000),
        "opening 12 MB of slides": partial(lessons.document.open, huge, data_folder() / "a.json"),
        "saving them": lessons.lesson_files.save,
    }
    for what, act in acts.items():
        act()
        run_for(1)
        while workers_running():
            run_for(0.5)
        run_for(1.1)  # Until the collection that follows.
        stall(what, max(frames.gaps()), idle)
    frames.timer.stop()
    close(window)


def frame_time(tab):
    """The median over forty steps of painting the stage mid-glide."""
    view, recording, times = tab.playback.stage_view, tab.workspace.recording, []
    for step in range(0, recording.last + 1, recording.last // 40 + 1):
        view.show_step(recording.trace[step], 0.5)
        times += [timed(view.repaint)[1] for _ in range(2)]
    return 1000 * median(times)


def painting():
    window = open_window("mergesort")
    view, stage = window.tab.playback.stage_view, window.tab.playback.stage_view.stage
    view.stage = None
    empty = 1000 * median(timed(view.repaint)[1] for _ in range(40))
    blank = f"an empty stage, {empty:.1f} ms"
    view.stage = stage
    for name in TABS:
        tab, times = window.show_tab(name), {}
        for title, scene in tab.examples().items():
            tab.workspace.load(scene, stage="")
            settle()
            times[title] = frame_time(tab)
        slowest = max(times, key=times.get)
        figure(
            f"Painting the slowest example, {name}",
            times[slowest] / empty,
            "×",
            f"“{slowest}”, {times[slowest]:.1f} ms; {blank}",
            at_most=10,
        )
    for what, name, scene, stage in (
        ("10,000 bars", "mergesort", SMALL_AND_LARGE["mergesort"][1], "bars"),
        ("a call tree, queens", "queens", MILLION_STEPS[0], "call tree"),
        (
            "a call tree, connect4",
            "connect4",
            Scene("connect4-search", {"moves": "", "depth": 6, "search": "minimax"}),
            "call tree",
        ),
    ):
        tab = window.show_tab(name)
        tab.workspace.load(scene, stage=stage)
        settle()
        calls = f"{len(tab.workspace.recording.trace.call_first):,} calls; {blank}"
        figure(f"Painting {what}", frame_time(tab) / empty, "×", calls, at_most=20)
    close(window)


class PaintCounter(QObject):
    paints = 0

    def eventFilter(self, watched, event):
        self.paints += event.type() is QEvent.Type.Paint
        return False


def idling():
    window, counter, used = open_window("connect4"), PaintCounter(), []
    gc.freeze()  # As the app does once its window is up.
    for name in TABS:
        window.show_tab(name)
        settle()
        run_for(0.5)
        QApplication.instance().installEventFilter(counter)
        started = time.process_time()
        run_for(12)  # Long enough to include Qt's one purge of its fonts, 10 s after a change.
        used.append((time.process_time() - started) / 12 * 100)
        QApplication.instance().removeEventFilter(counter)
    figure("Paints while paused, all tabs", counter.paints, "", "in 72 s", at_most=0)
    figure(
        "Processor while paused, the worst tab",
        max(used),
        "% of core",
        "each tab: " + " ".join(f"{percent:.2f}" for percent in used),
        at_most=1,
    )
    close(window)


def resident_megabytes():
    gc.collect()
    return (
        int(Path("/proc/self/statm").read_text("utf-8").split()[1]) * resource.getpagesize() / 1e6
    )


class MallocInfo(ctypes.Structure):
    """glibc's `mallinfo2`."""

    _fields_ = (("sizes", ctypes.c_size_t * 10),)


def in_use():
    """Bytes from malloc and Python's small objects: unlike the resident size, without slack."""
    ask = ctypes.CDLL(None).mallinfo2
    ask.restype = MallocInfo
    sizes = ask().sizes
    return sizes[4] + sizes[7], sys.getallocatedblocks()


def play(window, path):
    """Click through a lesson to its recap."""
    window.open_path(path)
    settle()
    lessons = window.lessons
    while lessons.lesson_player.index != len(lessons.lesson.slides) - 1:
        press(window, "PgDown")


def memory():
    window = open_window("connect4")
    window.settings.motion = False
    window.appearance.apply()
    before, rounds, used = resident_megabytes(), [], []
    for _ in range(10):
        for path in built_in_lessons().values():
            play(window, path)
        rounds.append(resident_megabytes())
        used.append(in_use())
    figure(
        "Memory after all six lessons", rounds[0], "MB", f"at launch, {before:.0f} MB", at_most=500
    )
    baseline = " ".join(f"{megabytes:.0f}" for megabytes in rounds) + " MB"
    figure(
        "After ten rounds, against the first", rounds[-1] / rounds[0], "×", baseline, at_most=1.05
    )
    for what, first, last in zip(("Bytes", "Small objects"), used[0], used[-1], strict=True):
        baseline = f"{last:,}; after one round, {first:,}"
        figure(f"{what} in use after ten rounds", last / first, "×", baseline, at_most=1.01)
    close(window)


def closing():
    for work in WORK:
        seconds = [close_during(work, after)[0] for after in (0.2, 0.7, 1.3)]
        baseline = f"the quickest of three, {min(seconds):.2f} s"
        figure(f"Closing while {work}", max(seconds), "s", baseline, at_most=1)
