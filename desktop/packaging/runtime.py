"""A download's `runtime` folder: a plain Python with the app and its wheels, less what is unused.

A freezer would hide the source that the code panel shows, and break the child processes.
"""

import shutil
from collections.abc import Iterable
from pathlib import Path

from tools import HERE, System, host_python, install_wheels, libraries_needed, remove, run, uv

# Of the standard library only Tk and installers go: Your Code has a `turtle` of its own.
_UNUSED_STANDARD = "config-* ensurepip idlelib test tkinter turtle.py turtledemo venv"
_UNUSED_IN_PACKAGES = """
    bin share pip pip-* *.dist-info/direct_url.json numba/**/tests numpy/**/tests pygraphviz/tests
    **/*.pyi **/*.lib **/*.a **/*.pxd **/*.pyx fontTools/**/*.c numpy/_core/include lxml/includes
    bitbully_databases/assets/book_8ply.dat bitbully_databases/assets/book_12ply.dat
    PySide6/doc PySide6/glue PySide6/include PySide6/scripts PySide6/typesystems PySide6/lib
    shiboken6/include shiboken6/lib
"""
_UNUSED_OF_QT = "libexec metatypes qml resources translations"
_QT_MODULES = ("QtCore", "QtGui", "QtSvg", "QtWidgets", "QtTest")  # The last is the smoke test's.
_QT_PLUGINS = """
    iconengines/* imageformats/*gif* imageformats/*ico* imageformats/*jpeg* imageformats/*svg*
    imageformats/*tiff* imageformats/*webp* platforms/*offscreen* platforms/*windows*
    platforms/*xcb* platforms/*wayland* platforminputcontexts/*compose* platforminputcontexts/*ibus*
    platformthemes/*portal* wayland-decoration-client/* wayland-shell-integration/*xdg-shell*
"""


def install_app(work: Path, runtime: Path, system: System) -> None:
    wheels = work / "wheel"
    remove(wheels)
    uv(work, "build", "--wheel", "--out-dir", wheels)
    install_wheels(work, runtime, system, *wheels.glob("*.whl"))
    shutil.copy(HERE / "start.py", runtime)


def matching(folder: Path, patterns: str) -> list[Path]:
    return [path for pattern in patterns.split() for path in folder.glob(pattern)]


def linked_from(binaries: Iterable[Path], folder: Path) -> set[Path]:
    """The libraries in a folder that the binaries need, directly or not."""
    found: set[Path] = set()
    waiting = list(binaries)
    while waiting:
        for name in libraries_needed(waiting.pop()):
            if (library := folder / name).exists() and library not in found:
                found.add(library)
                waiting.append(library)
    return found


def prune(runtime: Path, system: System) -> None:
    packages = system.packages(runtime)
    remove(*matching(runtime / system.library, _UNUSED_STANDARD))
    remove(*matching(packages, _UNUSED_IN_PACKAGES))
    remove(*matching(runtime, "**/__pycache__ **/*.pdb"))
    _prune_qt(packages / "PySide6")


def _prune_qt(pyside: Path) -> None:
    qt, libraries = (pyside / "Qt", pyside / "Qt/lib") if (pyside / "Qt").exists() else [pyside] * 2
    kept = set(matching(qt / "plugins", _QT_PLUGINS))
    kept |= {path for name in _QT_MODULES for path in pyside.glob(f"{name}.*")}
    kept |= linked_from(kept, libraries) | set(matching(pyside, "*.py libpyside6.*"))
    remove(*matching(qt, _UNUSED_OF_QT))
    everything = {*pyside.iterdir(), *libraries.iterdir(), *qt.glob("plugins/*/*")}
    remove(*(path for path in everything - kept if path.is_file()))
    remove(*(folder for folder in qt.glob("plugins/*") if not any(folder.iterdir())))


def byte_compile(work: Path, runtime: Path, system: System) -> None:
    """Not checked against dates, which a zip file and a USB stick both change."""
    options = ["-q", "-f", "-j", "0", "--invalidation-mode", "unchecked-hash", "-s", str(runtime)]
    run(host_python(work), "-m", "compileall", *options, runtime / system.library)
