"""Loads a module of Numba kernels without freezing the window, and runs a kernel cancellably.

Compiling takes seconds, holds the interpreter lock for long stretches and cannot be interrupted.
So a child process compiles into the user's cache folder, and this process only reads the result.
The module must give each kernel that Python calls an explicit signature and `cache=True`, so that
importing the module is what compiles it.
"""

import atexit
import hashlib
import os
import shutil
import sys
import tempfile
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from recursion_core.children import Child
from recursion_core.progress import Progress

_T = TypeVar("_T")

# A top-level function that imports the kernels, from its own folder or one below, and returns them.
Importer = Callable[[], _T]

_POLL_SECONDS = 0.005

_loaders: dict[Importer[Any], "_Loader"] = {}
_loaders_lock = threading.Lock()
# Held while Numba loads code, since its cache folder is one setting for the whole process.
# The program's end takes it for good.
_busy = threading.Lock()


def load(importer: Importer[_T], what: str, progress: Progress) -> _T:
    """Call `importer`, compiling first if need be. `what` is as in "Loading the solver".

    Cancelling stops the waiting but not the compiler, so that the next caller does not start
    afresh. The compiler is killed when the program ends.
    """
    with _loaders_lock:
        if importer not in _loaders or _loaders[importer].has_failed():
            _loaders[importer] = _Loader(importer)
            _loaders[importer].start()
        loader = _loaders[importer]
    announced = ""
    while not loader.outcome.done():
        progress.check()
        text = f"Compiling {what} (first use only)" if loader.compiler else f"Loading {what}"
        if text != announced:
            progress.announce(announced := text)
        wait([loader.outcome], _POLL_SECONDS)
    kernels: _T = loader.outcome.result()
    return kernels


def supervise(kernel: Callable[[], _T], watch: Callable[[], None], stop: Callable[[], None]) -> _T:
    """Run a `nogil` kernel on a thread of its own, calling `watch` here every few milliseconds.

    When `watch` raises, or Ctrl+C is pressed, `stop` is called and must make the kernel return.
    """
    with ThreadPoolExecutor(1, "kernel") as thread:
        try:
            outcome = thread.submit(kernel)
            while not wait([outcome], _POLL_SECONDS).done:
                watch()
        except BaseException:
            stop()
            raise
    return outcome.result()


class _NotCachedError(Exception):
    pass


class _Loader(threading.Thread):
    def __init__(self, importer: Importer[Any]) -> None:
        super().__init__(name=f"load {importer.__module__}", daemon=True)
        self._importer = importer
        self.compiler: Child | None = None
        self.outcome: Future[Any] = Future()

    def has_failed(self) -> bool:
        return self.outcome.done() and self.outcome.exception() is not None

    def run(self) -> None:
        try:
            self.outcome.set_result(self._load())
        except Exception as error:
            self.outcome.set_exception(error)

    def _load(self) -> Any:
        folder = _cache_folder(self._importer)
        try:
            return _import(self._importer, folder, may_compile=False)
        except _NotCachedError:
            pass
        except Exception:  # A damaged cache fails in many ways. Any other fault recurs below.
            shutil.rmtree(folder, ignore_errors=True)
        with suppress(OSError), _start_compiler(self._importer, folder) as self.compiler:
            for _ in self.compiler.output():
                pass  # It has nothing to say, and is done when its output ends.
        # Should the child have failed, compiling here is slow but right, or shows what is wrong.
        return _import(self._importer, folder, may_compile=True)


def _import(importer: Importer[_T], folder: Path, may_compile: bool) -> _T:
    from numba.core import config, event

    loader = threading.current_thread()

    class Guard(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            if not may_compile and threading.current_thread() is loader:
                raise _NotCachedError

        def on_end(self, _: object) -> None:
            pass

    with _busy, event.install_listener("numba:compile", Guard()):
        usual, config.CACHE_DIR = config.CACHE_DIR, str(folder)
        try:
            return importer()
        finally:
            config.CACHE_DIR = usual


def _start_compiler(importer: Importer[Any], folder: Path) -> Child:
    name = importer.__name__
    return Child(
        "-c",
        f"from {importer.__module__} import {name}; {name}()",
        environment={"NUMBA_CACHE_DIR": str(folder), "PYTHONPATH": os.pathsep.join(sys.path)},
    )


def _cache_folder(importer: Importer[Any]) -> Path:
    """Named after all the source in the importer's folder: Numba misses a change to a helper."""
    sources = sorted(Path(importer.__code__.co_filename).parent.rglob("*.py"))
    digest = hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
    try:
        folder = _user_cache() / "recursion-lab" / digest[:16]
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=folder):
            return folder
    except (OSError, RuntimeError):  # No home, or a read-only one: compile at every launch.
        folder = Path(tempfile.mkdtemp(prefix="recursion-lab-"))
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        return folder


def _user_cache() -> Path:
    usual = "LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME"
    if chosen := os.environ.get("NUMBA_CACHE_DIR") or os.environ.get(usual):
        return Path(chosen)
    return Path.home() / ("Library/Caches" if sys.platform == "darwin" else ".cache")


@atexit.register
def _wait_for_numba() -> None:
    _busy.acquire()  # A process that ends in the middle of LLVM's work may crash.
