import subprocess
import sys
import time

import pytest

from recursion_core.children import Child
from recursion_core.errors import Cancelled

ECHO = "import os\nwhile data := os.read(0, 4096): os.write(1, data)"
SAY_AND_HANG = "import os, time; os.write(1, b'page'); time.sleep(120)"


def test_binary_data_far_larger_than_a_pipe_goes_both_ways():
    sent, received = bytes(range(256)) * 12_000, bytearray()
    with Child("-c", ECHO) as child:
        child.send(sent)
        while len(received) < len(sent):
            received += next(child.output())
    assert received == sent


def test_output_ends_with_the_child_and_the_environment_reaches_it():
    script = "import os; os.write(1, os.environ['WORD'].encode()); os._exit(7)"
    child = Child("-c", script, environment={"WORD": "hello"})
    assert b"".join(child.output()) == b"hello"
    assert (child.running, child.stop()) == (False, 7)


def test_what_was_written_before_a_kill_is_kept():
    script = "import os, time; os.write(1, b'x' * 3000); time.sleep(120)"
    with Child("-c", script) as child:
        while child._received.empty():
            time.sleep(0.01)
        child.kill()
        assert b"".join(child.output()) == b"x" * 3000


@pytest.mark.parametrize("script", [SAY_AND_HANG, "while True: print('flood')"])
def test_cancelling_stops_a_silent_child_and_a_flooding_one(script):
    child = Child("-c", script)
    next(child.output())

    def cancel():
        raise Cancelled

    with pytest.raises(Cancelled):
        list(child.output(cancel))
    assert not child.running
    assert child._process.returncode is not None


def test_a_kill_reaches_the_processes_that_the_child_started():
    """The grandchild shares the pipe, so the output ends only when both are gone."""
    start = f"subprocess.run([sys.executable, '-c', {SAY_AND_HANG!r}], stdout=sys.stdout)"
    with Child("-c", f"import subprocess, sys; {start}") as child:
        assert next(child.output()) == b"page"
        child.kill()
        polls = iter(range(1500))
        assert list(child.output(lambda: next(polls))) == []


def test_the_end_of_the_program_stops_its_children():
    """The child holds the pipe that this test reads to its end."""
    script = f"""
import subprocess
from recursion_core.children import Child
subprocess.DEVNULL = None
next(Child("-c", {SAY_AND_HANG!r}).output())
"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert (ended.returncode, ended.stderr) == (0, b"")
