import os
import subprocess
import sys
import threading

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

COMPILING = "Compiling the toy (first use only)"


@pytest.fixture
def launch(tmp_path):
    (tmp_path / "toy.py").write_text(KERNEL)
    (tmp_path / "toy_importer.py").write_text("def import_toy(): import toy; return toy")
    (tmp_path / "toy_helper.py").write_text("FACTOR = 2")

    def run(script=LAUNCH):
        settings = {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), "PYTHONDONTWRITEBYTECODE": "1"}
        words = [sys.executable, "-c", script]
        return subprocess.check_output(
            words,
            cwd=tmp_path,
            env=os.environ | settings,
            text=True,
            timeout=90,
            stderr=subprocess.PIPE,
        ).splitlines()

    return run


def test_a_damaged_cache_or_a_changed_helper_compiles_again(launch, tmp_path):
    assert launch()[-2:] == [COMPILING, "14"]
    (index,) = (tmp_path / "cache").rglob("*.nbi")
    index.write_bytes(b"")
    assert launch()[-2:] == [COMPILING, "14"]
    (tmp_path / "toy_helper.py").write_text("FACTOR = 3")
    assert launch()[-2:] == [COMPILING, "21"]


def test_it_works_with_nowhere_to_keep_a_cache(launch, tmp_path):
    (tmp_path / "cache").write_text("a file, where the folder should be")
    assert launch()[-1] == "14"


def test_leaving_kills_the_compiler(launch, tmp_path):
    stall = "import sys, time\nif 'recursion_core' not in sys.modules: time.sleep(120)\nFACTOR = 2"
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
