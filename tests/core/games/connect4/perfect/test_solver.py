import os
import random
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest

import recursion_core
from recursion_core.errors import Cancelled
from recursion_core.games.connect4 import position as rules
from recursion_core.games.connect4.perfect.solver import Solver
from recursion_core.progress import Progress


@pytest.fixture(scope="module")
def with_book():
    return Solver()


@pytest.fixture(scope="module")
def without_book():
    return Solver(book=False)


def after(text):
    return rules.position_after(rules.parse_moves(text))


def children(position):
    return [rules.play(position, column) for column in rules.legal_columns(position)]


def quiet_position(chance, discs):
    """From random play that leaves no win in one, so that there is something to search."""
    position = rules.EMPTY
    while rules.disc_count(position) < discs:
        quiet = [p for p in children(position) if not any(map(rules.has_won, children(p)))]
        position = chance.choice(quiet) if quiet else rules.EMPTY
    return position


@cache
def brute_force(position):
    if rules.has_won(position):
        return (rules.disc_count(position) + 1) // 2 - 22
    return max((-brute_force(child) for child in children(position)), default=0)


@pytest.mark.parametrize("discs", range(30, 43))
def test_late_positions_agree_with_brute_force(without_book, discs):
    chance = random.Random(discs)
    for _ in range(8):
        start = quiet_position(chance, discs)
        for position in [start, *children(start)]:
            expected = brute_force(position)
            for limit in chance.sample(range(-4, 5), 3):
                at_most = without_book.scores_at_most(position, limit, Progress())
                assert at_most == (expected <= limit)
            assert without_book.score(position, Progress()) == expected


def test_searching_agrees_with_the_book(with_book, without_book):
    chance = random.Random(12)
    for _ in range(40):
        position = quiet_position(chance, 12)
        assert without_book.score(position, Progress()) == with_book.score(position, Progress())


@pytest.mark.parametrize("book", [True, False])
@pytest.mark.parametrize("name", ["L3_R1", "L2_R1", "L2_R2", "L1_R1", "L1_R2", "L1_R3"])
def test_a_sample_of_the_reference_scores(outside_data, name, book):
    every = 10 if book else {"L1_R2": 50, "L1_R3": 250}.get(name, 10)
    lines = (outside_data / "connect4" / f"Test_{name}").read_text("utf-8").splitlines()[1::every]
    solver = Solver(book)
    cases = [line.split() for line in lines]
    assert len(cases) == 1000 // every
    assert [[moves, str(solver.score(after(moves), Progress()))] for moves, _ in cases] == cases


def test_a_long_search_reports_and_can_be_cancelled():
    heard = []

    def cancel_when_searching(text, _):
        if text.startswith("Solving"):
            heard.append(text)
            progress.cancelled.set()

    progress = Progress(cancel_when_searching)
    with pytest.raises(Cancelled):
        Solver(book=False).score(rules.EMPTY, progress)
    assert heard[0].endswith("positions searched")


class Impatient(Progress):
    """Lets a search start, then cancels it at the first chance."""

    def check(self):
        super().check()
        self.cancelled.set()


@pytest.mark.parametrize(("moves", "score"), [("573154743", 2), ("335662333565", -2)])
def test_cancelled_searches_leave_the_table_true(with_book, moves, score):
    solver, position = Solver(book=False), after(moves)
    assert with_book.score(position, Progress()) == score  # And now the kernel is loaded.
    for _ in range(10):
        with suppress(Cancelled):
            solver.score(position, Impatient())
    assert solver.score(position, Progress()) == score


def test_threads_share_one_solver(with_book):
    chance, solver = random.Random(3), Solver(book=False)
    positions = [p for _ in range(3) for p in children(quiet_position(chance, 11))] * 2
    with ThreadPoolExecutor(4) as threads:
        scores = list(threads.map(lambda position: solver.score(position, Progress()), positions))
    assert scores == [with_book.score(position, Progress()) for position in positions]


LAUNCH = """
import sys
from recursion_core.games.connect4.perfect import analysis
from recursion_core.games.connect4.position import EMPTY
from recursion_core.progress import Progress

assert analysis.__file__.startswith(sys.argv[1])
assert not {"numba", "numpy"} & set(sys.modules)
print(max(analysis.column_scores(EMPTY, Progress(lambda text, _: print(text)))))
"""


def test_a_read_only_install_compiles_once_and_reloads(tmp_path):
    install = tmp_path / "install"
    source, no_caches = Path(recursion_core.__file__).parent, shutil.ignore_patterns("__pycache__")
    shutil.copytree(source, install / "recursion_core", ignore=no_caches)
    contents = set(install.rglob("*"))
    environment = os.environ | {"PYTHONPATH": str(install), "PYTHONDONTWRITEBYTECODE": "1"}
    environment["NUMBA_CACHE_DIR"] = str(tmp_path / "cache")

    def launch():
        words = [sys.executable, "-c", LAUNCH, install]
        return subprocess.check_output(words, env=environment, text=True).splitlines()

    try:
        for path in contents:
            path.chmod(0o555)
        first, second = launch(), launch()
    finally:
        for path in contents:
            path.chmod(0o755)
    assert "Compiling the Connect 4 solver (first use only)" in first
    assert not any("Compiling" in line for line in second)
    assert first[-1] == second[-1] == "1"
    assert set(install.rglob("*")) == contents  # Permissions do not bind an administrator.
