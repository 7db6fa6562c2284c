import os
import shutil
import subprocess
import sys
import threading
import time
from contextlib import suppress

import psutil
import pytest

from recursion_core import compiled
from recursion_core.errors import Cancelled
from recursion_core.progress import Progress

KERNEL = """
from numba import njit
from toy_helper import FACTOR

@njit("int64(int64)", cache=True)
def scale(number):
    return FACTOR * number
"""

LAUNCH = """
from recursion_core import compiled
from recursion_core.progress import Progress
from toy_importer import import_toy

print(compiled.load(import_toy, "the toy", Progress(lambda text, _: print(text))).scale(7))
"""

# The compiler stalls, holding the pipe that this test reads until it is killed.
LEAVE = """
import subprocess, sys
from contextlib import suppress
from recursion_core import compiled
from recursion_core.errors import Cancelled
from recursion_core.progress import Progress
from toy_importer import import_toy

def cancel_when_compiling(text, _):
    if text.startswith("Compiling"):
        progress.cancelled.set()

subprocess.DEVNULL = None
progress = Progress(cancel_when_compiling)
with suppress(Cancelled):
    compiled.load(import_toy, "the toy", progress)
    sys.exit("not cancelled")
print("left")
"""

AHEAD = """
import sys
from recursion_core import compiled
from toy_importer import import_toy

compiled.compile_ahead(import_toy)
print("numba" in sys.modules)
"""

# Goes on once the background compiler has stalled.
STALLED = """
import os, threading, time
from recursion_core import compiled
from toy_importer import import_toy

threading.Thread(target=compiled.compile_ahead, args=[import_toy], daemon=True).start()
while not os.path.exists("stalled"):
    time.sleep(0.01)
"""

# The first process to import it stalls, and the others do not.
STALL_ONCE = """
import os, time, psutil
if not os.path.exists("stalled"):
    with open("note", "w") as note:
        print(os.getpid(), int(psutil.Process().nice()), file=note)
    os.rename("note", "stalled")
    time.sleep(600)
FACTOR = 2
"""

LOADING, COMPILING = "Loading the toy", "Compiling the toy (first use only)"


@pytest.fixture
def launch(tmp_path):
    (tmp_path / "toy.py").write_text(KERNEL)
    (tmp_path / "toy_importer.py").write_text("def import_toy(): import toy; return toy")
    (tmp_path / "toy_helper.py").write_text("FACTOR = 2")

    def run(script=LAUNCH, folder=tmp_path, **settings):
        settings |= {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), "PYTHONDONTWRITEBYTECODE": "1"}
        words = [sys.executable, "-c", script]
        return subprocess.check_output(
            words,
            cwd=folder,
            env=os.environ | settings,
            text=True,
            timeout=90,
            stderr=subprocess.PIPE,
        ).splitlines()

    return run


def test_a_damaged_cache_or_a_changed_helper_compiles_again(launch, tmp_path):
    assert launch()[-2:] == [COMPILING, "14"]
    (code,) = (tmp_path / "cache").rglob("*.nbc")
    whole = code.read_bytes()
    code.write_bytes(whole[:256] + bytes(4096) + whole[256 + 4096 :])  # Still a valid pickle.
    assert launch()[-2:] == [COMPILING, "14"]
    assert launch() == [LOADING, "14"]
    (tmp_path / "toy_helper.py").write_text("FACTOR = 3")
    assert launch()[-2:] == [COMPILING, "21"]


def test_what_was_compiled_ahead_serves_a_moved_folder(launch, tmp_path):
    assert launch(AHEAD) == ["False"]
    (moved := tmp_path / "Łódź E").mkdir()
    for source in tmp_path.glob("*.py"):
        shutil.copyfile(source, moved / source.name)  # With a new date, as on a USB stick.
        source.unlink()
    assert launch(folder=moved) == [LOADING, "14"]


def test_a_cache_from_another_processor_is_compiled_again(launch):
    launch(AHEAD, NUMBA_CPU_NAME="generic")
    assert launch()[-2:] == [COMPILING, "14"]


def test_only_our_folders_that_have_long_been_unused_are_removed(launch, tmp_path):
    launch(AHEAD)
    root = tmp_path / "cache" / "recursion-lab"
    (current,) = root.iterdir()
    (compiled_then := current / "not rebuilt").touch()
    for name in ("0" * 16, "1" * 16 + "-draft", "recovery"):  # Windows keeps unsaved work here.
        (root / name).mkdir()
    for folder in root.iterdir():
        os.utime(folder, (1e9, 1e9))
    (root / ("2" * 16)).mkdir()
    launch(AHEAD)
    assert {folder.name for folder in root.iterdir()} == {current.name, "recovery", "2" * 16}
    assert compiled_then.exists()


def test_the_background_compiler_is_of_low_priority_and_ends_after_a_crash(launch, tmp_path):
    (tmp_path / "toy_helper.py").write_text(STALL_ONCE)
    launch(STALLED + "os._exit(0)")
    pid, priority = map(int, (tmp_path / "stalled").read_text("utf-8").split())
    if sys.platform == "win32":
        assert priority == psutil.BELOW_NORMAL_PRIORITY_CLASS
    else:
        assert priority == min(os.nice(0) + 10, 20 if sys.platform == "darwin" else 19)
    with suppress(psutil.NoSuchProcess):
        while psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.01)


def test_a_caller_does_not_wait_for_a_starved_background_compiler(launch, tmp_path):
    (tmp_path / "toy_helper.py").write_text(STALL_ONCE)
    assert launch(STALLED + LAUNCH)[-2:] == [COMPILING, "14"]


def test_it_works_with_nowhere_to_keep_a_cache(launch, tmp_path):
    (tmp_path / "cache").write_text("a file, where the folder should be")
    assert launch()[-1] == "14"


def test_leaving_kills_the_compiler(launch, tmp_path):
    stall = "import sys, time\nif '_be_compiler' in sys.orig_argv[-1]: time.sleep(120)\nFACTOR = 2"
    (tmp_path / "toy_helper.py").write_text(stall)
    assert launch(LEAVE) == ["left"]


def import_nothing():
    raise ModuleNotFoundError("no_such_kernel")


def test_a_failure_to_load_reaches_the_caller():
    with pytest.raises(ModuleNotFoundError, match="no_such_kernel"):
        compiled.load(import_nothing, "nothing", Progress())


@pytest.mark.parametrize("interruption", [Cancelled, KeyboardInterrupt])
def test_an_interrupted_kernel_is_stopped_and_waited_for(interruption):
    stopped, endings = threading.Event(), []

    def watch():
        raise interruption

    with pytest.raises(interruption):
        compiled.supervise(lambda: endings.append(stopped.wait(60)), watch, stopped.set)
    assert endings == [True]
