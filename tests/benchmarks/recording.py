"""How fast scenes are recorded, how small, and how quickly any step of them is shown."""

import gc
import sys
from random import Random
from statistics import median
from types import FunctionType, ModuleType

from inputs import MILLION_STEPS, SMALL_AND_LARGE
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter
from report import figure, paired_ratio, timed

from recursion_core.graphs.layout import graphviz
from recursion_core.lessons.demos import DEMOS, demo_type, record_scene
from recursion_core.progress import Progress
from recursion_core.tracing import Scene
from recursion_core.tracing.algorithm import Program, compile_program
from recursion_core.tracing.recorder import record
from recursion_desktop.drawing.canvas import Canvas
from recursion_desktop.drawing.theme import THEMES
from recursion_desktop.pages.overlays import paint_stage
from recursion_desktop.pages.stack import paint_stack
from recursion_desktop.stages.prepared import prepare_scenes

CODE = type, ModuleType, FunctionType, Program


def kept_bytes(root, besides=None):
    """The size of all that `root` refers to, less code, and what `besides` refers to as well."""
    seen = set()
    for start in (besides, root):
        total, waiting = 0, [start]
        while waiting:
            thing = waiting.pop()
            if id(thing) not in seen and not isinstance(thing, CODE):
                seen.add(id(thing))
                total += sys.getsizeof(thing)
                waiting += gc.get_referents(thing)
    return total


def prepared(scene):
    """A demo, and the arguments with which to record it."""
    kind = demo_type(scene.demo)
    demo = kind(kind.options_of(scene), Progress())
    return demo, (compile_program(demo.algorithm), demo.run, Progress(), demo.depth_limit)


def sorting():
    scene = SMALL_AND_LARGE["mergesort"][1]
    demo, _ = prepared(scene)
    steps = len(record_scene(scene).trace)
    rounds = [
        (timed(demo.run, lambda function: function)[1], timed(record_scene, scene)[1])
        for _ in range(9)
    ]
    plain, seconds = map(median, zip(*rounds, strict=True))
    baseline = f"{steps:,} steps in {seconds:.2f} s; unrecorded, {plain:.3f} s"
    figure("Recording 10,000 items", paired_ratio(rounds), "×", baseline, at_most=15)
    kept = kept_bytes(record_scene(scene))
    figure(
        "The recording, with its input and indexes",
        kept / steps,
        "B/step",
        f"{kept / 1e6:.0f} MB",
        at_most=100,
    )


def sizes():
    for name in DEMOS:
        if name == "your-code":  # It has a recorder of its own: see programs.py.
            continue
        scene = SMALL_AND_LARGE[name][1] if name in SMALL_AND_LARGE else Scene(name)
        demo, arguments = prepared(scene)
        trace = record(*arguments)
        empty = kept_bytes(record(arguments[0], lambda _: None, *arguments[2:]))
        kept = kept_bytes(trace, besides=demo)
        figure(
            f"Trace of {name}",
            (kept - empty) / len(trace),
            "B/step",
            f"{len(trace):,} steps",
            at_most=200,
        )


def show(each, step, image):
    """All that a seek does: the snapshot, its words, its call stack and its picture."""
    recording, area = each.recording, QRectF(image.rect())
    now = recording.trace[step]
    recording.caption(now), recording.counters(now), each.stage.describe(now)
    with QPainter(image) as painter:
        canvas = Canvas(painter, THEMES["light"], area)
        paint_stage(canvas, area, each.stage, now)
        paint_stack(canvas, area, recording, now)


def seeking():
    image = QImage(900, 540, QImage.Format.Format_RGB32)
    for scene in (*MILLION_STEPS, SMALL_AND_LARGE["dependencies"][1]):
        [each], seconds = timed(prepare_scenes, (scene,), "", Progress())
        last = each.recording.last
        steps = [0, last, *Random(1).sample(range(last), 300)]
        worst = max(timed(show, each, step, image)[1] for step in steps)
        baseline = f"running its {last:,} steps again, {seconds * 1000:,.0f} ms"
        figure(f"Slowest of 302 seeks, {scene.demo}", worst * 1000, "ms", baseline, at_most=50)


def seconds_to_stage(scene):
    graphviz._graphviz._answers.clear()
    return timed(prepare_scenes, (scene,), "", Progress())[1]


def growth():
    """Work is steps, or the input's length where reading it takes longer than the algorithm."""
    for name, scenes in SMALL_AND_LARGE.items():
        costs = []
        for scene in scenes:
            [each] = prepare_scenes((scene,), "", Progress())
            kept = kept_bytes(each)
            costs.append((len(each.recording.trace), len(str(scene.options)), kept))
        steps, length, memory = (large / small for small, large in zip(*costs, strict=True))
        time = paired_ratio(map(seconds_to_stage, scenes) for _ in range(5))
        work = max(steps, length)
        baseline = f"work ×{work:.1f}, time ×{time:.1f}, memory ×{memory:.1f}"
        figure(
            f"Growth over the work's, {name}", max(time, memory) / work, "×", baseline, at_most=1.5
        )
