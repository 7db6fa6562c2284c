"""Loads a module of Numba kernels without freezing the window, and runs a kernel cancellably.

Compiling takes seconds, holds the interpreter lock for long stretches and cannot be interrupted.
So a child process compiles into the user's cache folder, and this process only reads the result.
The module must give each kernel that Python calls an explicit signature and `cache=True`, so that
importing the module is what compiles it.
"""

import atexit
import os
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar

from recursion_core import kernel_cache
from recursion_core.children import Child
from recursion_core.progress import Progress

_T = TypeVar("_T")

# A top-level function that imports the kernels, from its own folder or one below, and returns them.
Importer = Callable[[], _T]

_POLL_SECONDS = 0.005
_SECONDS_BETWEEN_WRITES = 0.05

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
        text = f"Compiling {what} (first use only)" if loader.is_compiling else f"Loading {what}"
        if text != announced:
            progress.announce(announced := text)
        wait([loader.outcome], _POLL_SECONDS)
    kernels: _T = loader.outcome.result()
    return kernels


def compile_ahead(*importers: Importer[Any]) -> None:
    """Compile what is not cached yet, at low priority. Numba is not loaded into this process.

    It returns when all is done, so give it a daemon thread.
    """
    for importer in importers:
        folder = _cache_folder(importer)
        if not kernel_cache.is_intact(folder):
            _compile_in_child(importer, folder, in_background=True)
    kernel_cache.remove_unused()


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
        self.is_compiling = False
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
        with suppress(_NotCachedError):
            return _read(self._importer, folder)
        # Not everyone may raise a background compiler's priority, so this one races it.
        self.is_compiling = True
        _compile_in_child(self._importer, folder, in_background=False)
        with suppress(_NotCachedError):
            return _read(self._importer, folder)
        # The child failed. Compiling here is slow but right, or shows what is wrong.
        return _compile(self._importer, folder)


def _cache_folder(importer: Importer[Any]) -> Path:
    return kernel_cache.folder_for(Path(importer.__code__.co_filename).parent)


def _read(importer: Importer[_T], folder: Path) -> _T:
    if not kernel_cache.is_intact(folder):
        raise _NotCachedError
    try:
        return _import(importer, folder, may_compile=False)
    except Exception as error:  # Compiled for another processor, say. Any other fault will recur.
        kernel_cache.remove(folder)
        raise _NotCachedError from error


def _compile(importer: Importer[_T], folder: Path) -> _T:
    with kernel_cache.drafting(folder) as draft:
        return _import(importer, draft, may_compile=True)


def _import(importer: Importer[_T], folder: Path, may_compile: bool) -> _T:
    # Numba needs MSVCP140.dll, which a new PC lacks. Qt's wheels bring it.
    if sys.platform == "win32" and (qt := find_spec("shiboken6")) and qt.origin:
        os.add_dll_directory(str(Path(qt.origin).parent))
    from numba.core import config, event

    loader = threading.current_thread()

    class Guard(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            if not may_compile and threading.current_thread() is loader:
                raise _NotCachedError

        def on_end(self, _: object) -> None:
            pass

    with _busy, event.install_listener("numba:compile", Guard()):
        kernel_cache.Locator.folder, usual = folder, config.CACHE_LOCATOR_CLASSES
        config.CACHE_LOCATOR_CLASSES = f"{kernel_cache.__name__}.Locator"
        try:
            return importer()
        finally:
            config.CACHE_LOCATOR_CLASSES = usual


def _compile_in_child(importer: Importer[Any], folder: Path, in_background: bool) -> None:
    """Returns when the child ends, or sooner if another has filled the folder."""
    script = (
        f"from {__name__} import _be_compiler; from {importer.__module__} import "
        f"{importer.__name__} as importer; _be_compiler(importer, {str(folder)!a}, {in_background})"
    )
    environment = {"PYTHONPATH": os.pathsep.join(sys.path)}
    with suppress(OSError), Child("-c", script, environment=environment) as compiler:
        for _ in compiler.output():
            if kernel_cache.is_intact(folder):
                break


def _be_compiler(importer: Importer[Any], folder: str, in_background: bool) -> None:
    """What the child runs."""
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if in_background and sys.platform == "win32":
        import psutil

        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    elif in_background:
        os.nice(10)
    _compile(importer, Path(folder))


def _end_with_parent() -> None:
    # By writing: on Windows, a thread that waits on standard input can block NumPy's import.
    with suppress(OSError):
        while os.write(sys.stdout.fileno(), b"."):
            time.sleep(_SECONDS_BETWEEN_WRITES)
    os._exit(1)


@atexit.register
def _wait_for_numba() -> None:
    _busy.acquire()  # A process that ends in the middle of LLVM's work may crash.
