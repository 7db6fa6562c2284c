#!/usr/bin/env python3
"""Start Recursion Lab from this folder. Only the first start needs the network.

python launch.py [FILE | COMMAND ...]     the window, or a command (see --help)
python launch.py test [PYTEST ARGS]       the tests
"""

import os
import subprocess
import sys

# Keep this file to syntax that Python 3.6 can read, so that it gets as far as this message.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Recursion Lab needs Python 3.11 or newer, which is free from python.org.")

import shutil
from pathlib import Path

ROOT = Path(__file__).resolve().parent
SOURCES = [ROOT / "core", ROOT / "desktop", ROOT / "resources"]
PINS = ROOT / "requirements.txt"
VENV = (ROOT / ".venv").resolve()
# A new environment is built beside the old, which stays whole until the two are swapped.
UNFINISHED = ".venv-unfinished-"
REPLACED = VENV.with_name(".venv-replaced")
# Inside an environment:
PYTHON = "Scripts/python.exe" if os.name == "nt" else "bin/python"
INSTALLED_PINS = "installed-requirements.txt"  # Written last: it marks a finished set-up.

sys.path[:0] = map(str, SOURCES)

from recursion_core.errors import InputError  # noqa: E402
from recursion_desktop import system_check  # noqa: E402
from recursion_desktop.commands import COMMANDS  # noqa: E402
from recursion_desktop.commands.console import BAD_INPUT, INTERRUPTED  # noqa: E402


# Python 2 cannot read the next line, and so prints it, comment and all.
def main(words: list[str]) -> int:  # Recursion Lab needs Python 3.11 or newer: try python3.
    first = words[0] if words else ""
    is_new = prepare_environment(exactly=first == "test")
    if sys.platform == "darwin":
        unhide_plugins()
    if is_new or first == "export" or not (first in COMMANDS or first.startswith("-")):
        install_libraries_if_root()
    if first != "test":
        return hand_over("recursion_desktop", *words)
    system_check.require_offscreen()
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    os.chdir(ROOT)
    return hand_over("pytest", "-n", "auto", "--maxprocesses", "4", *words[1:])


def prepare_environment(exactly: bool) -> bool:
    """Make .venv match the pins, and say whether it changed.

    Unless they are wanted `exactly`, older packages will do when the new cannot be had.
    """
    if REPLACED.exists() and not VENV.exists():  # The last swap was cut short.
        REPLACED.rename(VENV)
    usable = works(VENV)
    if usable and (VENV / INSTALLED_PINS).read_bytes() == PINS.read_bytes():
        return False
    if not usable:
        system_check.require_supported()
    print(f"Setting up {VENV}. This needs the network, once.", file=sys.stderr, flush=True)
    for left_over in VENV.parent.glob(f"{UNFINISHED}*"):
        remove(left_over)
    new = VENV.with_name(f"{UNFINISHED}{os.getpid()}")
    try:
        build(new, from_copy=usable)
        swap_in(new)
    except (InputError, OSError) as error:
        if exactly or not usable:
            raise
        print(f"{error}\nStarting with the packages from before.", file=sys.stderr, flush=True)
        return False
    finally:
        remove(new)
    return True


def works(venv: Path) -> bool:
    # pip is not found when the environment's Python has gone, or is now of another version.
    return (venv / INSTALLED_PINS).exists() and succeeds(venv / PYTHON, "-I", "-c", "import pip")


def build(new: Path, from_copy: bool) -> None:
    """Make the environment that is to become .venv. From a copy, only what differs is fetched."""
    if from_copy:
        install(VENV, "--dry-run", "--quiet", "--retries=1")  # With no network, fail early.
        shutil.copytree(VENV, new, symlinks=True)
    elif not succeeds(sys.executable, "-Im", "venv", new, shown=True):
        raise InputError(f"{VENV} could not be made (on Debian or Ubuntu, install python3-venv).")
    install(new)
    for script in (new / PYTHON).parent.iterdir():  # Each names the folder that it was made in.
        if script.is_file() and new.name.encode() in (text := script.read_bytes()):
            script.write_bytes(text.replace(new.name.encode(), os.fsencode(VENV.name)))
    # For those who run the environment's Python themselves. Relative, so the folder can move.
    packages = next(new.glob("[Ll]ib/**/site-packages"))
    paths = "".join(os.path.relpath(source, packages) + "\n" for source in SOURCES)
    (packages / "recursion_lab.pth").write_text(paths)
    (new / INSTALLED_PINS).write_bytes(PINS.read_bytes())
    if not works(new):
        raise InputError("The set-up was disturbed, perhaps by a second one; start again.")


def install(venv: Path, *options: str) -> None:
    pip: list[str | Path] = [
        venv / PYTHON,
        "-Im",
        "pip",
        "install",
        "--only-binary=:all:",
        "-r",
        PINS,
    ]
    if not succeeds(*pip, *options, shown=True):
        raise InputError("The packages could not be installed; check the network and start again.")


def swap_in(new: Path) -> None:
    remove(REPLACED)
    if VENV.exists():
        VENV.rename(REPLACED)
    try:
        new.rename(VENV)
    except OSError:
        if REPLACED.exists():
            REPLACED.rename(VENV)
        raise
    remove(REPLACED)


def remove(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)


def unhide_plugins() -> None:
    """iCloud flags all that is in .venv as hidden, and Qt passes over a hidden plugin."""
    for plugins in VENV.glob("lib/*/site-packages/PySide6/Qt/plugins"):
        succeeds("chflags", "-R", "nohidden", plugins)


def install_libraries_if_root() -> None:
    """Anyone else is told the command to run, when Qt is about to start."""
    if sys.platform == "linux" and os.geteuid() == 0:
        missing = system_check.missing_libraries()
        for command in system_check.install_commands(missing) if missing else []:
            succeeds("env", "DEBIAN_FRONTEND=noninteractive", *command, shown=True)


def succeeds(*command: str | Path, shown: bool = False) -> bool:
    # Standard input and output belong to the user's command, which may be part of a pipe.
    output = sys.stderr if shown else subprocess.DEVNULL
    try:
        return subprocess.call(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output) == 0
    except OSError:
        return False


def hand_over(module: str, *words: str) -> int:
    # Python skips a .pth file that is flagged hidden. This reaches child processes too.
    paths = [*map(str, SOURCES), os.environ.get("PYTHONPATH", "")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    # -P: a student's random.py in the current folder must not replace the real one.
    command = [str(VENV / PYTHON), "-P", "-m", module, *words]
    if os.name != "nt":
        os.execv(command[0], command)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except (InputError, OSError) as error:
        print(error, file=sys.stderr)
        sys.exit(BAD_INPUT)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
