"""Starts, talks to and stops the child processes, which are all Python.

Work goes to a child when it cannot be interrupted: killing the child is how it is cancelled.
A child that could outlive a crash of this process should end when its standard input does.
"""

import atexit
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from queue import Empty, Full, Queue, SimpleQueue
from typing import IO, Self

POLL_SECONDS = 0.02

_CHUNK_BYTES = 1 << 16
_CHUNKS_AHEAD = 16  # A child that writes faster than it is read is made to wait.
_NO_WINDOW = getattr(subprocess, "CREATE_NO_WINDOW", 0)

_living: set["Child"] = set()
_starting = threading.Lock()  # The program's end takes it for good.


class Child:
    """`python ARGUMENTS`, with bytes going in and out. Raises OSError if it cannot be started.

    Windows cannot wait on a pipe with a timeout, so each pipe has a thread to do the blocking.
    """

    def __init__(self, *arguments: str, environment: Mapping[str, str] | None = None) -> None:
        self._to_send: SimpleQueue[bytes | None] = SimpleQueue()
        self._received: Queue[bytes] = Queue(_CHUNKS_AHEAD)
        self._ended, self._stopped = threading.Event(), threading.Event()
        self._killing = threading.RLock()
        with _starting:
            self._process = subprocess.Popen(
                [sys.executable, "-P", *arguments],  # -P keeps a script's folder off its path.
                bufsize=0,
                env={**os.environ, **(environment or {})},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                creationflags=_NO_WINDOW,
                process_group=None if sys.platform == "win32" else 0,
            )
            _living.add(self)
        self.pid = self._process.pid
        for work, pipe in ((self._write, self._process.stdin), (self._read, self._process.stdout)):
            threading.Thread(target=work, args=(pipe,), name="child's pipe", daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def running(self) -> bool:
        return not (self._ended.is_set() or self._stopped.is_set())

    def send(self, data: bytes) -> None:
        """Returns at once, whether or not the child is reading."""
        self._to_send.put(data)

    def output(self, watch: Callable[[], object] = lambda: None) -> Iterator[bytes]:
        """What the child writes, as it comes, until it ends. A later call carries on.

        `watch` is called at least every POLL_SECONDS. If it raises, the child is stopped.
        """
        while self.running or not self._received.empty():
            try:
                watch()
                chunk = self._received.get(timeout=POLL_SECONDS)
            except Empty:
                continue
            except BaseException:
                self.stop()
                raise
            if chunk:
                yield chunk

    def kill(self) -> None:
        """Ends the child and the processes that it started. What it wrote can still be read."""
        with self._killing, suppress(OSError):
            if self._process.returncode is not None:  # Its number may be another's by now.
                return
            if sys.platform == "win32":
                _kill_with_descendants(self.pid)
                self._process.kill()
            else:
                os.killpg(self.pid, signal.SIGKILL)

    def stop(self) -> int:
        """Kills it and lets go of its pipes. Returns its exit status. Any thread may call this."""
        with self._killing:
            self.kill()
            status = self._process.wait()
        self._stopped.set()
        self._to_send.put(None)
        _living.discard(self)
        return status

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while (data := self._to_send.get()) is not None:
                while data:
                    data = data[pipe.write(data) :]

    def _read(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while not self._stopped.is_set() and (chunk := pipe.read(_CHUNK_BYTES)):
                self._hand_over(chunk)
        self._ended.set()

    def _hand_over(self, chunk: bytes) -> None:
        while not self._stopped.is_set():
            with suppress(Full):
                self._received.put(chunk, timeout=POLL_SECONDS)
                return


def _kill_with_descendants(pid: int) -> None:
    """Windows has no group of processes to kill."""
    import psutil  # It would slow the launch.

    with suppress(psutil.Error):
        child = psutil.Process(pid)
        for process in (child, *child.children(recursive=True)):
            with suppress(psutil.Error):
                process.kill()


@atexit.register
def _stop_all() -> None:
    _starting.acquire()
    for child in list(_living):
        child.stop()
