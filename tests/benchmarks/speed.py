"""Every figure for the engine and the window. Needs a screen of 1920×1080, and Linux for memory.

Run: python tests/benchmarks/speed.py [PART ...]
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))

import first_hint
import in_window
import recording
import report

from recursion_desktop.drawing.theme import load_fonts
from recursion_desktop.shell.app import make_application

PARTS = {
    part.__name__: part
    for part in (
        *(recording.sorting, recording.sizes, recording.seeking, recording.growth),
        *(in_window.launch, in_window.smoothness, in_window.switching, in_window.painting),
        *(in_window.idling, in_window.memory, in_window.closing, first_hint.first_hint),
    )
}


def main(names):
    if len(names) != 1:  # Each part has a process of its own, so that none inherits a heap.
        return max(subprocess.call([sys.executable, __file__, name]) for name in names or PARTS)
    with tempfile.TemporaryDirectory() as home:
        os.environ["RECURSION_LAB_HOME"] = home
        make_application()
        load_fonts()
        PARTS[names[0]]()
    return bool(report.missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
