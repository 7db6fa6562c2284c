"""Qt's offscreen platform changes a window's state at once. Real window systems do not."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from driving import wait_until

SWAY_CONFIG = """
xwayland disable
output HEADLESS-1 resolution 1366x768 position 0 0
output HEADLESS-2 resolution 1024x768 position 1366 0
focus output HEADLESS-1
"""


def need(*programs):
    if missing := [name for name in programs if not shutil.which(name)]:
        pytest.skip(f"it needs {', '.join(missing)}")


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def sway():
    need("sway", "swaymsg")
    with tempfile.TemporaryDirectory() as name:
        folder, user = Path(name), "nobody" if os.geteuid() == 0 else None  # It refuses root.
        (folder / "config").write_text(SWAY_CONFIG)
        if user:
            shutil.chown(folder, user)
        env = {
            "PATH": os.environ["PATH"],
            "XDG_RUNTIME_DIR": name,
            "WLR_BACKENDS": "headless",
            "WLR_HEADLESS_OUTPUTS": "2",
            "WLR_RENDERER": "pixman",
        }
        group = {"group": 65534, "extra_groups": []} if user else {}
        with running("sway", "-c", folder / "config", env=env, user=user, **group) as process:
            wait_until(lambda: process.poll() is not None or any(folder.glob("sway-ipc.*")))
            assert process.poll() is None, "sway did not start"
            env |= {"SWAYSOCK": str(next(folder.glob("sway-ipc.*")))}
            subprocess.run(["swaymsg", "-q", "focus", "output", "HEADLESS-1"], env=env, check=True)
            yield env | {"WAYLAND_DISPLAY": "wayland-1", "QT_QPA_PLATFORM": "wayland"}


@contextmanager
def x11():
    need("Xvfb", "openbox", "xrandr", "xprop", "xwininfo")
    with ExitStack() as stack:
        command = "Xvfb -displayfd 1 -noreset -nolisten tcp -screen 0 2390x768x24"
        server = stack.enter_context(running(*command.split(), stdout=subprocess.PIPE, text=True))
        display = {"DISPLAY": f":{server.stdout.readline().strip()}", "QT_QPA_PLATFORM": "xcb"}
        env = os.environ | display

        def run(command):
            return subprocess.run(command.split(), env=env, capture_output=True, check=True).stdout

        run("xrandr --setmonitor *laptop 1366/361x768/203+0+0 screen")
        run("xrandr --setmonitor projector 1024/271x768/203+1366+0 none")
        stack.enter_context(running("openbox", "--sm-disable", env=env))
        wait_until(lambda: b"window id" in run("xprop -root _NET_CLIENT_LIST"))
        yield display


@pytest.mark.parametrize("system", [sway, x11])
def test_the_class_and_the_notes_are_on_the_right_screens(system, format_1):
    command = [sys.executable, Path(__file__).with_name("on_two_screens.py"), system.__name__]
    with system() as display:
        env = os.environ | display | {"PYTHONPATH": os.pathsep.join(sys.path)}
        run = subprocess.run([*command, format_1], env=env, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert "Traceback" not in run.stderr
