"""Uses finished downloads as a lecturer would, on a computer that has no Python of its own."""

import argparse
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import wine
from recursion_resources import ROOT
from tools import CHECKOUT, HERE, remove, require, run
from wine import Wine, windows_path

NEEDS = (*wine.NEEDS, "Xvfb", "openbox", "unzip", "xdotool")

_PLACE = "讲义, and slides"
_LESSON = "第一 lecture.lesson.json"
_ANOTHER_PYTHON = {"PYTHONHOME": "nowhere", "PYTHONPATH": "nowhere"}
# Wine has a C++ runtime of its own, which a new PC has not.
_NO_REDISTRIBUTABLE = ";msvcp140,msvcp140_1,msvcp140_2,vcruntime140,vcruntime140_1,vcomp140=n"
_INSIDE = ("-I", "-B", "-u", "-X", "faulthandler")
_SECONDS_TO_OPEN = 300


def test(download: Path, work: Path) -> None:
    """Ends this program at the first fault. Its files and screenshots stay in `work`/smoke."""
    scratch = work / "smoke" / download.name
    remove(scratch)
    place = scratch / _PLACE
    place.mkdir(parents=True)
    lesson = (ROOT / "lessons/backtracking.lesson.json").read_text(encoding="utf-8")
    titled = re.sub(r'"title": ".*?"', '"title": "Smoke"', lesson, count=1)
    (place / _LESSON).write_text(titled, encoding="utf-8")
    with _desktop():
        if download.suffix == ".xz":
            _test_archive(download, place)
        else:
            with _new_pc(work, scratch) as pc:
                (_test_zip if download.suffix == ".zip" else _test_installer)(download, place, pc)
    print(f"{download.name} passed.", flush=True)


def _test_archive(download: Path, place: Path) -> None:
    run("tar", "-xf", download, folder=place)
    app, home, programs = place / "recursion-lab", place / "home", place / "bin"
    programs.mkdir()
    for name in ("cat", "dirname", "mkdir", "readlink", "sed", "tail"):
        (programs / name).symlink_to(str(shutil.which(name)))
    bare = {"HOME": str(home), "PATH": str(programs), "DISPLAY": os.environ["DISPLAY"]}
    bare |= {"LANG": "C.UTF-8", **_ANOTHER_PYTHON}
    start = partial(subprocess.call, cwd=place, env=bare)
    _check(start([app / "add-to-menu"]) == 0, "add-to-menu")
    entry = (home / ".local/share/applications/recursion-lab.desktop").read_text(encoding="utf-8")
    [program, _] = shlex.split(re.findall("^Exec=(.*)", entry, re.MULTILINE)[0])
    _open_and_close(lambda: start([program, _LESSON]), "Smoke", "ctrl+q", 0)
    status = start([app / "runtime/bin/python", *_INSIDE, HERE / "smoke_inside.py"])
    _check(status == 0, f"using it, with status {status}")


def _test_zip(download: Path, place: Path, pc: Wine) -> None:
    run("unzip", "-q", download, folder=place)
    launcher = place / "Recursion Lab/Recursion Lab.exe"

    def double_click(program: Path, *words: str) -> Callable[[], int]:
        return lambda: _on(pc, place, "start", "/wait", windows_path(program), *words)

    _open_and_close(double_click(launcher, _LESSON), "Smoke", "ctrl+q", 0)
    # With no console, an error is a message box. So is a double-click inside the zip file.
    _open_and_close(double_click(launcher, "gone.json"), "^Recursion Lab$", "Return", 2)
    alone = Path(shutil.copy(launcher, place))
    _open_and_close(double_click(alone), "^Recursion Lab$", "Return", 2)
    _drive_on_windows(launcher.parent, place, pc)


def _test_installer(download: Path, place: Path, pc: Wine) -> None:
    def registered() -> str:
        pc.stop()
        return (pc.prefix / "user.reg").read_text(encoding="utf-8")

    _check(_on(pc, place, download, "/S") == 0, "installing")
    [app] = pc.prefix.glob("drive_c/users/*/AppData/Local/Programs/Recursion Lab")
    [shortcut] = app.parents[2].glob("Roaming/**/Programs/Recursion Lab.lnk")
    _check(".json\\\\OpenWithProgids" in registered(), "being offered under Open with")
    # Wine's shell does not read a user's own classes, so the command is run as Windows would.
    [escaped] = re.findall(r'RecursionLab.Lesson.*command\].*\n.*\n@=(".*")', registered())
    command = json.loads(escaped).replace("%1", windows_path(place / _LESSON))
    words = re.findall('"(.*?)"', command)
    _open_and_close(lambda: _on(pc, place, *words), "Smoke", "ctrl+q", 0)
    # As it would be for a user with a Chinese name.
    _drive_on_windows(app.rename(place / app.name), place, pc)
    (place / app.name).rename(app)

    shutil.copy(place / _LESSON, app)
    # Told its folder, the uninstaller does not start a copy of itself, and so can be waited for.
    uninstaller = Path(shutil.copy(app / "Uninstall.exe", place))
    (place / "uninstall.bat").write_text(f"{uninstaller.name} /S _?={windows_path(app)}")
    _check(_on(pc, place, "cmd", "/c", "uninstall.bat") == 0, "uninstalling")
    _check([path.name for path in app.iterdir()] == [_LESSON], "leaving only the user's lesson")
    _check(any(app.parents[1].glob("recursion-lab/settings.json")), "keeping the settings")
    _check(not any(app.parents[1].glob("recursion-lab/*/checksum")), "removing compiled kernels")
    _check(not shortcut.exists() and "RecursionLab" not in registered(), "leaving no entry")


def _drive_on_windows(app: Path, place: Path, pc: Wine) -> None:
    script = windows_path(HERE / "smoke_inside.py")
    status = _on(pc, place, app / "runtime/python.exe", *_INSIDE, script)
    _check(status == 0, f"using it, with status {status}")


def _on(pc: Wine, place: Path, *words: str | Path) -> int:
    libraries = wine.OVERRIDES + _NO_REDISTRIBUTABLE
    return pc.run(*words, folder=place, WINEDLLOVERRIDES=libraries, **_ANOTHER_PYTHON)


@contextmanager
def _new_pc(work: Path, scratch: Path) -> Iterator[Wine]:
    model, pc = Wine(work), Wine(work, scratch / "pc")
    model.set_up_prefix()
    left_by_the_suite = shutil.ignore_patterns("recursion-lab", "pytest-of-*")
    shutil.copytree(model.prefix, pc.prefix, symlinks=True, ignore=left_by_the_suite)
    try:
        yield pc
    finally:
        pc.stop()
        remove(pc.prefix)


@contextmanager
def _desktop() -> Iterator[None]:
    """A screen of its own, with a window manager, without which keys do not arrive."""
    words = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-noreset"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as screen:
        assert screen.stdout
        os.environ["DISPLAY"] = f":{screen.stdout.readline().strip()}"
        with subprocess.Popen(["openbox"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL):
            try:
                yield
            finally:
                screen.terminate()  # Every window goes with it.


def _open_and_close(start: Callable[[], int], title: str, key: str, status: int) -> None:
    """`start` must show a window with that title, and give that status once the key closes it."""
    running = ThreadPoolExecutor().submit(start)
    deadline, seen = time.monotonic() + _SECONDS_TO_OPEN, False
    find = ["xdotool", "search", "--onlyvisible", "--name", title]
    while not running.done() and time.monotonic() < deadline:
        if subprocess.run(find, capture_output=True).returncode == 0:
            seen = True
            run("xdotool", "key", key)
        time.sleep(1)
    _check(seen, f"showing the window {title}")
    ended = running.result() if running.done() else None
    _check(ended == status, f"closing it, with status {ended}")


def _check(passed: bool, what: str) -> None:
    if not passed:
        sys.exit(f"The smoke test failed at: {what}.")
    print(f"ok: {what}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("downloads", nargs="+", type=Path)
    parser.add_argument("--work", type=Path, default=CHECKOUT / "build", help="a scratch folder")
    args = parser.parse_args()
    require(*NEEDS)
    for each in args.downloads:
        test(each.resolve(), args.work.resolve())
