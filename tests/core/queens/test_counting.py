import subprocess
import sys
import threading

import pytest

from recursion_core.errors import Cancelled, InputError
from recursion_core.progress import Progress
from recursion_core.queens.counting import count_solutions

# Sequence A000170 in the On-Line Encyclopedia of Integer Sequences.
KNOWN = [1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2_680, 14_200, 73_712, 365_596, 2_279_184, 14_772_512]


def test_counts_are_the_known_ones():
    assert [count_solutions(size, Progress()) for size in range(1, 17)] == KNOWN


@pytest.mark.parametrize("threads", [1, 7])
def test_the_number_of_threads_does_not_matter(threads):
    assert count_solutions(12, Progress(), threads) == 14_200


@pytest.mark.parametrize("size", [0, -1, 19])
def test_a_size_out_of_range_is_refused(size):
    with pytest.raises(InputError, match=f"from 1 to 18, not {size}"):
        count_solutions(size, Progress())


def test_cancelling_stops_the_count_and_its_threads():
    fractions = []

    def cancel_once_counting(text, fraction):
        if fraction:
            fractions.append(fraction)
            progress.cancelled.set()

    progress = Progress(cancel_once_counting)
    with pytest.raises(Cancelled):
        count_solutions(18, progress)
    assert len(fractions) == 1
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("queens")]


def test_numba_loads_only_when_needed_and_the_cached_kernel_works():
    count_solutions(4, Progress())
    script = (
        "import sys; from recursion_core.queens.counting import *;"
        "print('numba' in sys.modules, count_solutions(9, Progress()))"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"False", b"352"]
