"""Reads one job from standard input, runs it, and writes the recording to standard output."""

import faulthandler
import json
import mmap
import os
import sys
from types import CodeType, ModuleType, TracebackType
from typing import Any

from recursion_core.programs.child import surroundings
from recursion_core.programs.child.growth import measure_growth
from recursion_core.programs.child.log import Log, encodable
from recursion_core.programs.child.protocol import FILENAME, MOST_MEMORY
from recursion_core.programs.child.recorder import Recorder

_RESERVE_BYTES = 8_000_000  # Given back to report a MemoryError with.
_LONGEST_RESULT = 10_000_000


def main() -> None:
    job = json.loads(sys.stdin.buffer.readline())
    log = _open_log(job["place"])
    _limit_this_process(job["seconds"])
    module = _as_if_run_from(job["folder"], job["name"], is_main=not job["call"])
    recorder = Recorder(log, vars(module), job["plans"])
    console = surroundings.Console(recorder, job["input"])
    surroundings.show_cache_hits(recorder)
    surroundings.count_depth_ourselves(recorder)
    surroundings.supply_turtle(recorder, lambda: console.is_open)
    program = compile(job["source"], FILENAME, "exec", dont_inherit=True)

    reserve = bytes(_RESERVE_BYTES)
    try:
        result = _run(program, job["call"], vars(module), recorder)
        console.is_open = False
        recorder.follow_lines()
        end = {"ending": "result", "value": recorder.heap.reference(result)}
        if job["call"]:
            sys.set_int_max_str_digits(0)
            end["result"] = text = encodable(repr(result))
            if len(text) > _LONGEST_RESULT:
                log.stop("memory", "full")
    except BaseException as error:
        del reserve
        console.is_open = False
        end = _failure(error)
    sys.settrace(None)
    if end["ending"] != "memory":
        recorder.heap.settle_all()
    log.send(end=end)
    if end["ending"] == "result":
        measure_growth(log, program, job["growth"])
    for stream in vars(module).values():  # Python would close the files that were left open.
        if type(stream).__module__ == "_io":
            stream.close()


def _open_log(place_file: str) -> Log:
    """The pipe moves to another number, so that nothing that the program prints can get in."""
    pipe = os.dup(1)
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    place = memoryview(mmap.mmap(os.open(place_file, os.O_RDWR), 0)).cast("i")
    place[1] = os.getpid()  # On Windows the process that was started may be only a launcher.
    return Log(pipe, place)


def _limit_this_process(seconds: float) -> None:
    # The parent kills it sooner, unless the parent itself has died.
    faulthandler.dump_traceback_later(seconds + 2, exit=True, file=1)
    if sys.platform == "linux":  # macOS has the limit, but does not enforce it.
        import resource

        _, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if hard == resource.RLIM_INFINITY or hard > MOST_MEMORY:
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, hard))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _as_if_run_from(folder: str, file: str, is_main: bool) -> ModuleType:
    name = file.removesuffix(".py")
    if name in sys.stdlib_module_names or name in sys.modules or not name.isidentifier():
        name = "program"
    module = ModuleType("__main__" if is_main else name)
    module.__file__ = folder + os.sep + file
    sys.modules[module.__name__] = module
    os.chdir(folder)
    sys.path.insert(0, folder)
    sys.argv = [file]
    sys.dont_write_bytecode = True
    return module


def _run(program: CodeType, call: list[str], namespace: dict[str, Any], recorder: Recorder) -> Any:
    """A call is some statements, often none, and then an expression."""
    try:
        if not call:
            recorder.start()
            exec(program, namespace)
            return None
        recorder.follow_lines()
        exec(program, namespace)
        before, expression = compile(call[0], "<call>", "exec"), compile(call[1], "<call>", "eval")
        recorder.start()
        exec(before, namespace)
        return eval(expression, namespace)
    finally:
        recorder.finish()
        _wait_for_threads(recorder.log)


def _wait_for_threads(log: Log) -> None:
    if threading := sys.modules.get("threading"):
        for thread in threading.enumerate():
            if thread is not threading.current_thread() and not thread.daemon:
                log.add("notes", ("threads", log.steps))
                thread.join()


def _failure(error: BaseException) -> dict[str, Any]:
    line = 0
    entry: TracebackType | None = error.__traceback__
    while entry:
        if entry.tb_frame.f_code.co_filename == FILENAME:
            line = entry.tb_lineno or line
        entry = entry.tb_next
    if isinstance(error, MemoryError | RecursionError):
        return {"ending": "memory" if isinstance(error, MemoryError) else "overflow", "line": line}
    if isinstance(error, SystemExit):
        return {"ending": "exception", "cause": "exit", "line": line}
    try:
        told = encodable(str(error)[:300])
    except Exception:
        told = ""
    name = type(error).__name__
    return {"ending": "exception", "error": f"{name}: {told}" if told else name, "line": line}


if __name__ == "__main__":
    this_module = sys.modules[__name__]  # The user's program may take its place there.
    main()
    os._exit(0)  # Nothing of the program's may delay the end.
