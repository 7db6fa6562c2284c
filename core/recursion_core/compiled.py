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
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import TypeVar

from recursion_core.progress import Progress

_T = TypeVar("_T")

_POLL_SECONDS = 0.005

_loaders: dict[str, "_Loader"] = {}
_loaders_lock = threading.Lock()
# Held while Numba loads code, since its cache folder is one setting for the whole process, and
# while a compiler starts. The program's end takes it for good.
_busy = threading.Lock()


def load(module: str, what: str, progress: Progress) -> ModuleType:
    """Import `module`, compiling it first if need be. `what` is as in "Loading the solver".

    Cancelling stops the waiting but not the compiler, so that the next caller does not start
    afresh. The compiler is killed when the program ends.
    """
    with _loaders_lock:
        if module not in _loaders or _loaders[module].has_failed():
            _loaders[module] = _Loader(module)
            _loaders[module].start()
        loader = _loaders[module]
    announced = ""
    while not loader.outcome.done():
        progress.check()
        text = f"Compiling {what} (first use only)" if loader.compiler else f"Loading {what}"
        if text != announced:
            progress.announce(announced := text)
        wait([loader.outcome], _POLL_SECONDS)
    return loader.outcome.result()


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
    def __init__(self, module: str) -> None:
        super().__init__(name=f"load {module}", daemon=True)
        self._module = module
        self.compiler: subprocess.Popen[bytes] | None = None
        self.outcome: Future[ModuleType] = Future()

    def has_failed(self) -> bool:
        return self.outcome.done() and self.outcome.exception() is not None

    def run(self) -> None:
        try:
            self.outcome.set_result(self._load())
        except Exception as error:
            self.outcome.set_exception(error)

    def _load(self) -> ModuleType:
        folder = _cache_folder(self._module)
        try:
            return _import(self._module, folder, may_compile=False)
        except _NotCachedError:
            pass
        except Exception:  # A damaged cache fails in many ways. Any other fault recurs below.
            shutil.rmtree(folder, ignore_errors=True)
        with suppress(OSError):
            with _busy:
                self.compiler = _start_compiler(self._module, folder)
            self.compiler.wait()
        # Should the child have failed, compiling here is slow but right, or shows what is wrong.
        return _import(self._module, folder, may_compile=True)


def _import(module: str, folder: Path, may_compile: bool) -> ModuleType:
    from numba.core import config, event

    importer = threading.current_thread()

    class Guard(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            if not may_compile and threading.current_thread() is importer:
                raise _NotCachedError

        def on_end(self, _: object) -> None:
            pass

    with _busy, event.install_listener("numba:compile", Guard()):
        usual, config.CACHE_DIR = config.CACHE_DIR, str(folder)
        try:
            return import_module(module)
        finally:
            config.CACHE_DIR = usual


def _start_compiler(module: str, folder: Path) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-c", f"import {module}"],
        env=os.environ | {"NUMBA_CACHE_DIR": str(folder), "PYTHONPATH": os.pathsep.join(sys.path)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def _cache_folder(module: str) -> Path:
    """Named after all the source beside the module: Numba alone misses a change to a helper."""
    spec = find_spec(module)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"No module named {module!r}")
    sources = sorted(Path(spec.origin).parent.glob("*.py"))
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
def _stop_loaders() -> None:
    _busy.acquire()  # A process that ends in the middle of LLVM's work may crash.
    for loader in list(_loaders.values()):
        if loader.compiler:
            loader.compiler.kill()
