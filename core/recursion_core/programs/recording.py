"""Drives the child process that runs the user's code. This is the only place where any is run."""

import struct
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import Any

import msgspec

from recursion_core.children import Child
from recursion_core.errors import InputError
from recursion_core.programs.child.protocol import MOST_LOG_BYTES, MOST_MEMORY, MOST_SECONDS, TABLES
from recursion_core.programs.growth import growth_calls
from recursion_core.programs.outline import Outline
from recursion_core.programs.source import parse_call
from recursion_core.programs.stored import End, Log, fingerprint
from recursion_core.progress import Progress

_PAIR = struct.Struct("ii")  # A page's two lengths; also the running line, and the child's number.
_GROWTH_SECONDS = 1.5
_UNWATCHED_SECONDS = 0.1  # Most runs are over by then, and need not wait for psutil to load.
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # So that a set of words has the same order in every run.
    "PYTHONBREAKPOINT": "0",  # A debugger would take the place of the recorder.
    "OPENBLAS_NUM_THREADS": "1",  # NumPy would reserve more memory than the limit.
}


def record(
    outline: Outline,
    source: str,
    call: str,
    typed: str,
    folder: Path | None,
    progress: Progress,
    name: str = "",
    with_growth: bool = True,
    stop: Event | None = None,
) -> Log:
    """Whatever the program does, what it did until then is returned. Setting `stop` ends it."""
    parts = parse_call(call)
    with TemporaryDirectory(prefix="recursion-lab-", ignore_cleanup_errors=True) as scratch:
        place = Path(scratch, ".place")
        place.write_bytes(bytes(_PAIR.size))
        job: dict[str, Any] = {
            "source": source,
            "call": parts,
            "input": typed if not typed or typed.endswith("\n") else typed + "\n",
            "folder": str(folder.absolute()) if folder and folder.is_dir() else scratch,
            "name": name or "program.py",
            "place": str(place),
            "seconds": MOST_SECONDS,
            "plans": outline.plans,
            "growth": growth_calls(outline, parts) if with_growth else [],
        }
        try:
            with Child("-m", "recursion_core.programs.child", environment=_ENVIRONMENT) as child:
                child.send(msgspec.json.encode(job) + b"\n")
                log = _Listener(child, place, progress, stop or Event()).listen()
        except OSError as error:
            raise InputError(f"Python could not be started: {error.strerror}.") from error
    log.made_from = fingerprint(source, call, typed)
    return log


class _Listener:
    def __init__(self, child: Child, place: Path, progress: Progress, stop: Event) -> None:
        self._child, self._place, self._progress, self._stop = child, place, progress, stop
        self._log = Log()
        self._began = time.monotonic()
        self._deadline = self._began + MOST_SECONDS
        self._next_look = self._began + _UNWATCHED_SECONDS
        self._killed_for: End | None = None

    def listen(self) -> Log:
        log, unread, received = self._log, bytearray(), 0
        for chunk in self._child.output(self._watch):
            unread += chunk
            received += len(chunk)
            if received > 1.5 * MOST_LOG_BYTES or not self._read_pages(unread):
                break
        if log.end is None:
            end = self._killed_for or End("exception", "crash")
            log.end = msgspec.structs.replace(end, line=max(0, self._read_place()[0]))
        return log

    def _read_pages(self, unread: bytearray) -> bool:
        """Takes in those that are whole. False if one makes no sense."""
        log = self._log
        while len(unread) >= _PAIR.size:
            head, body = _PAIR.unpack_from(unread)
            middle = _PAIR.size + head
            if len(unread) < middle + body:
                break
            try:
                page = msgspec.json.decode(unread[_PAIR.size : middle], type=Log)
            except msgspec.DecodeError:
                return False
            for table in TABLES:
                getattr(log, table).extend(getattr(page, table))
            log.stream += unread[middle : middle + body]
            del unread[: middle + body]
            if page.end and not log.end:
                log.end = page.end
                self._deadline = min(self._deadline, time.monotonic() + _GROWTH_SECONDS)
        return True

    def _read_place(self) -> tuple[int, int]:
        with suppress(OSError, struct.error):
            return _PAIR.unpack(self._place.read_bytes())
        return 0, 0

    def _watch(self) -> None:
        self._progress.report("Running your code")
        now = time.monotonic()
        if self._killed_for or now < self._next_look:
            return
        self._next_look = now + 0.01
        if self._stop.is_set():
            self._killed_for = End("time", "stopped")
        elif now > self._deadline:
            self._killed_for = End("time")
        elif self._memory() > MOST_MEMORY:
            self._killed_for = End("memory")
        if self._killed_for:
            self._child.kill()

    def _memory(self) -> int:
        import psutil

        with suppress(psutil.Error):
            return int(psutil.Process(self._read_place()[1] or self._child.pid).memory_info().rss)
        return 0
