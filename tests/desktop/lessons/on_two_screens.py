"""A lecture on a real window system with two screens. test_real_screens.py runs it.

Where each window is comes from the window system, since Qt reports what it asked for.
"""

import json
import subprocess
import sys
from pathlib import Path

from driving import click, press, settle, wait_until
from recursion_desktop.shell.app import make_application
from recursion_desktop.shell.window import Window


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


class Sway:
    laptop, projector = "HEADLESS-1", "HEADLESS-2"

    def places(self):
        def windows(node):
            if node.get("pid"):
                yield node
            for child in node["nodes"] + node["floating_nodes"]:
                yield from windows(child)

        return {
            role(window["name"] or ""): (output["name"], bool(window["fullscreen_mode"]))
            for output in json.loads(run("swaymsg", "-t", "get_tree"))["nodes"]
            for window in windows(output)
        }

    def mirror(self, mirrored):
        run("swaymsg", "output", self.projector, "position", "0" if mirrored else "1366", "0")


class X11:
    laptop, projector = "laptop", "projector"

    def places(self):
        places = {}
        for window in run("xprop", "-root", "_NET_CLIENT_LIST").replace(",", "").split()[4:]:
            try:
                facts = run("xprop", "-id", window, "_NET_WM_NAME", "_NET_WM_STATE")
                left = run("xwininfo", "-id", window).split("Absolute upper-left X:")[1].split()[0]
            except subprocess.CalledProcessError:  # It has just been closed.
                continue
            screen = self.projector if int(left) >= 1366 else self.laptop
            places[role(facts)] = screen, "FULLSCREEN" in facts
        return places

    def plug(self, plugged):
        if plugged:
            run("xrandr", "--setmonitor", self.projector, "1024/271x768/203+1366+0", "none")
        else:
            run("xrandr", "--delmonitor", self.projector)
        for primary in (["--noprimary"], ["--output", "screen", "--primary"]):
            run("xrandr", *primary)  # Xvfb announces this, but not a change of monitors.


def role(title):
    return "notes" if "Presenter view" in title else "class"


def expect(**places):
    def has_settled():
        return not show.full_screen.is_moving and system.places() == places

    try:
        wait_until(has_settled)
    except AssertionError:
        sys.exit(f"expected {places}, but found {system.places()}")
    settle()


def expect_lecture(class_on, notes_on):
    expect(**{"class": (class_on, True), "notes": (notes_on, True)})


def expect_alone(on, full):
    expect(**{"class": (on, full)})


system = {"sway": Sway, "x11": X11}[sys.argv[1]]()
laptop, projector = system.laptop, system.projector
app = make_application()
window = Window("mergesort")
show = window.presentation
window.show()
window.open_path(Path(sys.argv[2]))
expect_alone(laptop, full=False)
size = window.size()

show.present()
expect_lecture(projector, laptop)
wait_until(app.activeWindow)
press(app.activeWindow(), "PgDown", "PgDown")
assert window.tab.player.step == 1
press(app.activeWindow(), "O", "2")
assert (show.overview.window(), show.overview.selected) == (show.presenter_view, 1)
show.leave()
expect_alone(laptop, full=False)
wait_until(lambda: window.size() == size)

for act in (show.present, show.leave, show.present, show.leave, show.present):  # With no pause.
    act()
expect_lecture(projector, laptop)
click(show.presenter_view.buttons["Swap screens"])
expect_lecture(laptop, projector)

if isinstance(system, X11):  # Sway 1.7 cannot unplug a headless screen.
    system.plug(False)
    expect_alone(laptop, full=True)
    system.plug(True)
    expect_lecture(laptop, projector)  # The swap is remembered.

click(show.presenter_view.buttons["Swap screens"])
expect_lecture(projector, laptop)

if isinstance(system, Sway):
    show.open_overview()
    system.mirror(True)
    wait_until(lambda: "notes" not in system.places())
    assert show.overview is None
    system.mirror(False)
    expect_lecture(projector, laptop)

show.leave()
expect_alone(laptop, full=False)
assert window.tab.player.step == 1
window.close()
