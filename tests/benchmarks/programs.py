"""Your Code against snoop, whole process against whole process, in processor time."""

import json
import os
import subprocess
import sys
import time
import tracemalloc
from pathlib import Path
from tempfile import TemporaryDirectory

from report import figure, missed, paired_ratio

from recursion_core.lessons.demos import record_scene
from recursion_core.programs.running import run_program
from recursion_core.progress import Progress

FIB = """
def fib(n):
    if n < 2:
        return n
    return fib(n - 1) + fib(n - 2)
"""
PERMUTATIONS = """
def permute(items, start, found):
    if start == len(items):
        found.append(items[:])
    for i in range(start, len(items)):
        items[start], items[i] = items[i], items[start]
        permute(items, start + 1, found)
        items[start], items[i] = items[i], items[start]
    return len(found)
"""
SUDOKU = """
def fits(grid, row, column, digit):
    for k in range(9):
        if digit in (grid[row][k], grid[k][column]):
            return False
        if grid[row // 3 * 3 + k // 3][column // 3 * 3 + k % 3] == digit:
            return False
    return True

def solve(grid, cell):
    if cell == 81:
        return True
    row, column = divmod(cell, 9)
    if grid[row][column]:
        return solve(grid, cell + 1)
    for digit in range(1, 10):
        if fits(grid, row, column, digit):
            grid[row][column] = digit
            if solve(grid, cell + 1):
                return True
            grid[row][column] = 0
    return False

ROWS = "534678912 672195000 098000060 800060003 400803001 700020006 060000280 000419005 000080079"
GRID = [list(map(int, row)) for row in ROWS.split()]
"""
SEARCH_TREE = """
import random

class Node:
    def __init__(self, key):
        self.key, self.left, self.right = key, None, None

def insert(node, key):
    if node is None:
        return Node(key)
    if key < node.key:
        node.left = insert(node.left, key)
    else:
        node.right = insert(node.right, key)
    return node

def build(count):
    root = None
    for key in random.Random(1).sample(range(count), count):
        root = insert(root, key)
    return root.key
"""
WORKLOADS = {
    "fib(24)": (FIB, "fib(24)"),
    "Permutations of 7": (PERMUTATIONS, "permute(list(range(7)), 0, [])"),
    "Sudoku": (SUDOKU, "solve(GRID, 0)"),
    "Search tree, 2,000 keys": (SEARCH_TREE, "build(2000)"),
}
# Every function of the file is decorated, so that snoop follows those and no others, as we do.
SNOOPING = """
import os, snoop, work
snoop.install(out=open(os.devnull, "w"), color=False)
for name, value in list(vars(work).items()):
    if getattr(value, "__module__", "") == "work":
        if isinstance(value, type):
            value.__init__ = snoop(value.__init__)
        else:
            setattr(work, name, snoop(value))
eval({call!r}, vars(work))
"""


def python(*words, folder=None):
    """Its output, and the processor time of it and its children. Windows does not count those."""
    before = sum(os.times()[2:4])
    done = subprocess.run([sys.executable, *words], cwd=folder, capture_output=True, check=True)
    return done.stdout, sum(os.times()[2:4]) - before


def against_snoop():
    for name, (source, call) in WORKLOADS.items():
        with TemporaryDirectory() as folder:
            Path(folder, "work.py").write_text(source)
            words = "-m", "recursion_desktop", "trace", "work.py", "--json", "--call", call
            output, ours = sorted(
                (python(*words, folder=folder) for _ in range(3)), key=lambda r: r[1]
            )[1]
            _, theirs = python("-c", SNOOPING.format(call=call), folder=folder)
        baseline = f"snoop {theirs:.1f} s, ours {ours:.2f} s, {json.loads(output)['steps']:,} steps"
        figure(name, ours / theirs, "of snoop", baseline, 0.1)


def sizes():
    for name, (source, call) in WORKLOADS.items():
        scene = run_program(source, call)
        tracemalloc.start()
        recording = record_scene(scene)
        held, steps = tracemalloc.get_traced_memory()[0], len(recording.trace)
        tracemalloc.stop()
        figure(f"{name}: in memory", held / steps, "B a step", "", 120)
        figure(f"{name}: stored", len(scene.options["recording"]) / steps, "B a step", "", 10)


def seeking():
    recording = record_scene(run_program(FIB, "fib(26)"))

    def read(step):
        started, now = time.process_time(), recording.at(step)
        recording.caption(now), recording.counters(now)
        for frame in now.frames():
            recording.signature(frame.call), recording.frame_details(frame, now)
        return time.process_time() - started

    slowest = max(map(read, range(0, recording.last, recording.last // 300)))
    baseline = f"{recording.last:,} steps, ending: {recording.trace.end.ending}"
    figure("Slowest seek, with caption and stack", 1000 * slowest, "ms", baseline, 50)


def first_picture():
    from PySide6.QtWidgets import QApplication

    from recursion_desktop.stages.prepared import prepare_scenes

    _app = QApplication(["benchmark", "-platform", "offscreen"])

    def run():
        prepare_scenes((run_program(FIB, "fib(6)"),), "", Progress())

    def cost(act, *arguments):
        before = sum(os.times()[:4])
        for _ in range(10):  # The clock is coarse.
            act(*arguments)
        return (sum(os.times()[:4]) - before) / 10

    run()
    rounds = [(cost(python, "-c", "pass"), cost(run)) for _ in range(3)]
    baseline = f"a bare Python, {1000 * min(bare for bare, _ in rounds):.0f} ms"
    figure("Run to a prepared picture, fib(6)", paired_ratio(rounds), "times", baseline, 20)


if __name__ == "__main__":
    for part in sys.argv[1:] or ("against_snoop", "sizes", "seeking", "first_picture"):
        globals()[part]()
    sys.exit(bool(missed))
