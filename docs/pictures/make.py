"""Takes the README's pictures from the real window.

Run: .venv/bin/python docs/pictures/make.py
"""

import os
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).parent
sys.path.append(str(HERE.parents[1] / "tests"))

from driving import settle, wait  # noqa: E402
from recursion_core.tracing import Scene  # noqa: E402
from recursion_desktop.shell.app import make_application  # noqa: E402
from recursion_desktop.shell.window import Window  # noqa: E402
from recursion_desktop.stages.catalogue import tab_of  # noqa: E402

# A scene, and which step of which kind to stop at.
PICTURES = {
    "mergesort": (Scene("mergesort"), "compare", 8),
    "connect4": (Scene("connect4-search"), "cut", 30),
    "queens": (Scene("queens", {"size": 8}), "place", 20),
    "dependencies": (Scene("dependencies"), "cycle", 0),
    "game-trees": (Scene("game-tree"), "cut", -1),
}


def main():
    make_application()
    window = Window()
    window.resize(1366, 768)
    window.show()
    for name, (scene, kind, which) in PICTURES.items():
        tab = window.show_tab(tab_of(scene))
        tab.workspace.load(scene)
        settle()
        tab.player.seek(tab.workspace.recording.trace.steps(kind)[which])
        wait(0.3)
        window.grab().save(str(HERE / f"{name}.png"))
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["RECURSION_LAB_HOME"] = home
        main()
