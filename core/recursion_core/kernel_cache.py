"""The folders that hold compiled kernels, in the user's cache folder.

Numba runs whatever machine code it finds, so a damaged file would crash the process. A folder is
therefore written under another name, given a checksum and renamed, and is checked before each use.
"""

import atexit
import hashlib
import os
import re
import shutil
import sys
import sysconfig
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from types import FunctionType
from typing import Self

_CHECKSUM = "checksum"
_OURS = re.compile(r"[0-9a-f]{16}(-\w+)?")  # A folder of kernels, or a draft of one.
# Not at once, or two installed versions would each remove the other's kernels.
_SECONDS_KEPT_UNUSED = 7 * 24 * 60 * 60


def folder_for(sources: Path) -> Path:
    """Named after the text of all the source, not its place or dates, and after the compiler."""
    compiler = f"{version('numba')} {sys.implementation.cache_tag} {sysconfig.get_platform()}"
    return _root() / _digest(sources.rglob("*.py"), compiler)[:16]


def is_intact(folder: Path) -> bool:
    """A folder that is found intact counts as used."""
    try:
        if (folder / _CHECKSUM).read_bytes() != _checksum(folder):
            return False
    except OSError:
        return False
    with suppress(OSError):
        os.utime(folder)
    return True


@contextmanager
def drafting(folder: Path) -> Iterator[Path]:
    """An empty folder to compile into. It becomes `folder`, unless another process was quicker."""
    draft = Path(tempfile.mkdtemp(prefix=f"{folder.name}-", dir=folder.parent))
    try:
        yield draft
        with suppress(OSError):
            (draft / _CHECKSUM).write_bytes(_checksum(draft))
            if not is_intact(folder):
                remove(folder)
                draft.rename(folder)
    finally:
        remove(draft)


def remove(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)


def remove_unused() -> None:
    for folder in _root().glob("*"):
        with suppress(OSError):
            unused = time.time() - folder.stat().st_mtime
            if _OURS.fullmatch(folder.name) and unused > _SECONDS_KEPT_UNUSED:
                remove(folder)


class Locator:
    """Tells Numba where a kernel is cached. Its own locators go by the source's path and date."""

    folder = Path()

    def __init__(self, line: int) -> None:
        self._line = line

    @classmethod
    def from_function(cls, function: FunctionType, _file: str) -> Self:
        return cls(function.__code__.co_firstlineno)

    def get_cache_path(self) -> str:
        return str(self.folder)

    def ensure_cache_path(self) -> None:
        """`drafting` has made it."""

    def get_source_stamp(self) -> None:
        """The folder's name already stands for the source."""

    def get_disambiguator(self) -> str:
        return str(self._line)


def _checksum(folder: Path) -> bytes:
    return _digest(folder.glob("*.nb[ic]")).encode()


def _digest(files: Iterable[Path], label: str = "") -> str:
    contents = b"".join(file.read_bytes() for file in sorted(files))
    return hashlib.sha256(label.encode() + contents).hexdigest()


def _root() -> Path:
    try:
        root = _user_cache() / "recursion-lab"
        root.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=root):
            return root
    except (OSError, RuntimeError):  # No home, or a read-only one: compile at every launch.
        return _temporary_root()


@cache
def _temporary_root() -> Path:
    root = Path(tempfile.mkdtemp(prefix="recursion-lab-"))
    atexit.register(remove, root)
    return root


def _user_cache() -> Path:
    usual = "LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME"
    if chosen := os.environ.get("NUMBA_CACHE_DIR") or os.environ.get(usual):
        return Path(chosen)
    return Path.home() / ("Library/Caches" if sys.platform == "darwin" else ".cache")
