"""What the app needs from a system, checked first: pip would blame the network, and Qt aborts.

Standard library only: launch.py uses it before anything is installed.
"""

import ctypes
import os
import platform
import re
import shlex
import shutil
import sys
import sysconfig
from collections.abc import Iterable
from typing import NamedTuple

from recursion_core.errors import InputError
from recursion_core.words import listed


class System(NamedTuple):
    name: str
    pythons: range  # Minor versions.
    oldest: tuple[int, ...] = ()  # Of macOS or glibc.


# Where every pin has a wheel, as `.ci/versions wheels` checks.
SYSTEMS = {
    "x86_64-linux": System("Linux", range(11, 16), (2, 34)),
    "aarch64-linux": System("Linux on ARM", range(11, 16), (2, 39)),
    "win-amd64": System("Windows", range(11, 16)),
    "win-arm64": System("Windows on ARM", range(12, 15)),
    "arm64-darwin": System("a Mac with Apple silicon", range(11, 16), (14,)),
    "x86_64-darwin": System("an Intel Mac", range(11, 14), (14,)),
}
_OLDEST_WINDOWS_BUILD = 17763

# Each library, and the Debian package that holds it.
_DRAWING = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libX11.so.6": "libx11-6",
    "libXext.so.6": "libxext6",
    "libXrender.so.1": "libxrender1",
    "libexpat.so.1": "libexpat1",
}
_X11 = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}
_WAYLAND = {
    "libwayland-client.so.0": "libwayland-client0",
    "libwayland-cursor.so.0": "libwayland-cursor0",
}
_PACKAGES = _DRAWING | _X11 | _WAYLAND


def require_supported() -> None:
    """Raise InputError unless the pinned packages are made for this Python and this system."""
    # On Windows the machine may be of another kind than the Python, which is what counts.
    on_windows = sys.platform == "win32"
    kind = sysconfig.get_platform() if on_windows else f"{platform.machine()}-{sys.platform}"
    if sys.maxsize < 2**32:
        raise InputError("Recursion Lab needs a 64-bit Python, and this one is 32-bit.")
    if kind not in SYSTEMS:
        raise InputError(
            f"Recursion Lab needs Windows, macOS or Linux on x86-64 or ARM, and this is {kind}."
        )
    if sys.implementation.name != "cpython" or sysconfig.get_config_var("Py_GIL_DISABLED"):
        raise InputError("Recursion Lab needs the usual Python, not PyPy or a free-threaded build.")
    name, pythons, oldest = SYSTEMS[kind]
    if not on_windows:
        _require_release(oldest)
    if sys.version_info[1] not in pythons:
        raise InputError(
            f"On {name}, Recursion Lab needs Python 3.{pythons[0]} to 3.{pythons[-1]}, "
            f"and this is 3.{sys.version_info[1]}. It is free from python.org."
        )


def _require_release(oldest: tuple[int, ...]) -> None:
    if _on_linux():
        library, release = platform.libc_ver()
        what, release = "glibc", release if library == "glibc" else "none"
    else:
        what, release = "macOS", platform.mac_ver()[0]
    if release == "10.16":  # What every macOS from 11 on tells a Python that was built for 10.
        return
    if tuple(map(int, re.findall(r"\d+", release))) < oldest:
        needed = ".".join(map(str, oldest))
        raise InputError(
            f"Recursion Lab needs {what} {needed} or newer, and this system has {release}."
        )


def require_offscreen() -> None:
    """Raise InputError unless Qt can draw into a file."""
    _require(_DRAWING)


def require_window() -> None:
    """Raise InputError unless Qt can open a window."""
    if sys.platform == "win32" and sys.getwindowsversion().build < _OLDEST_WINDOWS_BUILD:
        raise InputError("The window needs Windows 10, version 1809, or newer.")
    if not _on_linux():
        return
    platforms = os.environ.get("QT_QPA_PLATFORM") or "wayland;xcb"
    if "wayland" not in platforms and "xcb" not in platforms:
        _require(_DRAWING)
    elif "wayland" in platforms and os.environ.get("WAYLAND_DISPLAY") and _wayland_answers():
        _require(_DRAWING | _WAYLAND)
    elif "xcb" in platforms and (display := os.environ.get("DISPLAY")):
        _require(_DRAWING | _X11)
        if not _x11_answers():
            raise InputError(f"The window cannot open, as the display {display} does not answer.")
    else:
        raise InputError(
            "There is no display to open the window on, but the commands in --help need none."
        )


def missing_libraries(wanted: Iterable[str] = _PACKAGES) -> list[str]:
    return [name for name in wanted if not _load(name)] if _on_linux() else []


def install_commands(libraries: list[str]) -> list[list[str]]:
    """What root runs to install them. Empty where the package manager is not known."""
    if shutil.which("apt-get"):
        packages = [_PACKAGES[name] for name in libraries]
        return [["apt-get", "update"], ["apt-get", "install", "-y", *packages]]
    for manager in ("dnf", "zypper"):
        if shutil.which(manager):
            return [[manager, "install", "-y", *(f"{name}()(64bit)" for name in libraries)]]
    return []


def _require(wanted: Iterable[str]) -> None:
    missing = missing_libraries(wanted)
    if not missing:
        return
    if commands := install_commands(missing):
        line = " && ".join(f"sudo {shlex.join(command)}" for command in commands)
        raise InputError(f"Qt needs system libraries that are missing; install them with: {line}")
    raise InputError(f"Qt needs {listed(missing, len(missing))}, which this system lacks.")


def _on_linux() -> bool:
    return sys.platform == "linux"


def _load(name: str) -> ctypes.CDLL | None:
    try:
        return ctypes.CDLL(name)
    except OSError:
        return None


def _x11_answers() -> bool:
    # The connection stays open: a server that loses its only client resets, and refuses Qt.
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    return not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None)))


def _wayland_answers() -> bool:
    wayland = _load("libwayland-client.so.0")
    if wayland is None:
        return not os.environ.get("DISPLAY")  # Qt falls back on X11; failing that, ask for it.
    wayland.wl_display_connect.restype = ctypes.c_void_p
    connection = wayland.wl_display_connect(None)
    if connection:
        wayland.wl_display_disconnect(ctypes.c_void_p(connection))
    return bool(connection)
