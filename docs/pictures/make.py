"""Takes the README's pictures from the real window.

Run: .venv/bin/python docs/pictures/make.py
"""

import os
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageQt

HERE = Path(__file__).parent
sys.path.append(str(HERE.parents[1] / "tests"))

from driving import settle, wait  # noqa: E402
from recursion_core.tracing import Scene  # noqa: E402
from recursion_desktop.shell.app import make_application  # noqa: E402
from recursion_desktop.shell.window import Window  # noqa: E402
from recursion_desktop.stages.catalogue import tab_of  # noqa: E402

FIBONACCI = Scene("your-code", {"example": "fibonacci"})

# A scene, and which step of which kind to stop at.
PICTURES = {
    "connect4": (Scene("connect4-verdicts", {"moves": "443"}), "start", 0),
    "queens": (Scene("queens"), "solution", 0),
    "dependencies": (Scene("dependencies"), "cycle", 0),
    "game-trees": (Scene("game-tree"), "cut", -1),
}
# The scenes of the moving picture, and the steps that it plays of each.
TOUR = [
    (Scene("mergesort"), range(27, 38)),
    (Scene("queens"), range(22, 34)),
    (FIBONACCI, range(24, 34)),
]
GLIDE = (0.15, 0.4, 0.65, 0.9, 1)
TOUR_SIZE = 960, 540


def show(window, scene):
    tab = window.show_tab(tab_of(scene))
    tab.workspace.load(scene, stage="")
    settle()
    wait(0.3)
    return tab


def frames(window):
    for scene, steps in TOUR:
        tab = show(window, scene)
        for step in steps:
            tab.player.seek(step)
            for t in GLIDE:
                tab.playback.page_view.show_picture(step, t)
                image = ImageQt.fromqpixmap(window.grab()).convert("RGB")
                yield image.resize(TOUR_SIZE, Image.Resampling.LANCZOS), 600 if t == 1 else 70


def main():
    make_application()
    window = Window()
    window.resize(1366, 768)
    window.show()
    for name, (scene, kind, which) in PICTURES.items():
        tab = show(window, scene)
        tab.player.seek(tab.workspace.recording.trace.steps(kind)[which])
        window.grab().save(str(HERE / f"{name}.png"))
    images, durations = zip(*frames(window), strict=True)
    samples = images[:: len(GLIDE) * 4]
    strip = Image.new("RGB", (TOUR_SIZE[0], TOUR_SIZE[1] * len(samples)))
    for place, image in enumerate(samples):
        strip.paste(image, (0, TOUR_SIZE[1] * place))
    palette = strip.quantize(255)  # One for all, so that only what moves is stored.
    first, *rest = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images)
    first.save(HERE / "tour.gif", save_all=True, append_images=rest, duration=durations, loop=0)
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["RECURSION_LAB_HOME"] = home
        main()
