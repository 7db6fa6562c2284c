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

from pathlib import Path

ROOT = Path(__file__).resolve().parent
SOURCES = [ROOT / "core", ROOT / "desktop", ROOT / "resources"]
PINS = ROOT / "requirements.txt"
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
INSTALLED_PINS = VENV / "installed-requirements.txt"  # Written last: it marks a finished set-up.

sys.path[:0] = map(str, SOURCES)

from recursion_core.errors import InputError  # noqa: E402
from recursion_desktop import system_check  # noqa: E402
from recursion_desktop.commands import COMMANDS  # noqa: E402
from recursion_desktop.commands.console import BAD_INPUT, INTERRUPTED  # noqa: E402


def main(words: list[str]) -> int:  # Recursion Lab needs Python 3.11 or newer: try python3.
    first = words[0] if words else ""
    is_new = prepare_environment()
    if is_new or first == "export" or not (first in COMMANDS or first.startswith("-")):
        install_libraries_if_root()
    if first != "test":
        return hand_over("recursion_desktop", *words)
    system_check.require_offscreen()
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    os.chdir(ROOT)
    return hand_over("pytest", "-n", "auto", "--maxprocesses", "4", *words[1:])


def prepare_environment() -> bool:
    """Make .venv match the pins, and say whether there was anything to do."""
    works = INSTALLED_PINS.exists() and succeeds(PYTHON, "-I", "-c", "import recursion_core")
    if works and INSTALLED_PINS.read_bytes() == PINS.read_bytes():
        return False
    print(f"Setting up {VENV}. This needs the network, once.", file=sys.stderr, flush=True)
    INSTALLED_PINS.unlink(missing_ok=True)
    if not works and not succeeds(sys.executable, "-Im", "venv", "--clear", VENV, shown=True):
        raise InputError(f"{VENV} could not be made (on Debian or Ubuntu, install python3-venv).")
    if not succeeds(PYTHON, "-Im", "pip", "install", "--only-binary=:all:", "-r", PINS, shown=True):
        raise InputError("The packages could not be installed; check the network and start again.")
    # Relative paths, so that the folder can be moved or renamed with no network at hand.
    packages = next(VENV.glob("[Ll]ib/**/site-packages"))
    paths = "".join(os.path.relpath(source, packages) + "\n" for source in SOURCES)
    (packages / "recursion_lab.pth").write_text(paths)
    INSTALLED_PINS.write_bytes(PINS.read_bytes())
    return True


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
    # -P: a student's random.py in the current folder must not replace the real one.
    command = [str(PYTHON), "-P", "-m", module, *words]
    if os.name != "nt":
        os.execv(PYTHON, command)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except (InputError, OSError) as error:
        print(error, file=sys.stderr)
        sys.exit(BAD_INPUT)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
