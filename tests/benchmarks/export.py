"""How the time and memory of each export grow, from a built-in lesson to ten of it. Needs Linux.

Run: python tests/benchmarks/export.py [ENDING ...]
"""

import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import report

from recursion_core.lessons.built_in import find_lesson
from recursion_core.lessons.files import write_lesson
from recursion_core.lessons.lesson import Lesson, Slide
from recursion_desktop.commands import main as command

LESSON, TIMES = "divide-and-conquer", 10
ENDINGS = (".html", ".pdf", ".pptx", ".md", ".gif")


def export(lesson, file):
    write_lesson(source := file.with_name("a.lesson.json"), lesson)
    assert command(["export", str(source), "--to", str(file)]) == 0


def measure(ending, times):
    """Prints the processor's seconds, net of loading libraries, and the peak of memory."""
    with tempfile.TemporaryDirectory() as folder:
        file, slides = Path(folder) / f"a{ending}", find_lesson(LESSON).slides
        export(Lesson("", slides), file.with_suffix(".md"))
        export(Lesson("", (Slide(text="Loads the format's libraries."),)), file)
        started = time.process_time()
        export(Lesson("", slides * times), file)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(time.process_time() - started, peak)


def in_own_process(ending, times):
    words = [sys.executable, __file__, "--measure", ending, str(times)]
    output = subprocess.run(words, capture_output=True, text=True, check=True).stdout
    return map(float, output.splitlines()[-1].split())


def main(endings):
    for ending in endings or ENDINGS:
        once, tenfold = in_own_process(ending, 1), in_own_process(ending, TIMES)
        for what, unit, a, b in zip(("time", "memory"), ("s", "MB"), once, tenfold, strict=True):
            name = f"{ending}: {what} for {TIMES} times the lesson"
            report.figure(name, b / a, "times", f"{a:.1f} {unit} once", 1.5 * TIMES)
    return bool(report.missed)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--measure"]:
        measure(sys.argv[2], int(sys.argv[3]))
    else:
        sys.exit(main(sys.argv[1:]))
