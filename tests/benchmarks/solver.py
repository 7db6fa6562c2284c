"""The Connect 4 solver's figures: python tests/benchmarks/solver.py DATA_FOLDER [PART...]

DATA_FOLDER holds the six position sets, Test_L1_R1 to Test_L3_R1. The `speed` part needs
`pip install bitbully`, a C++ solver that is timed through its documented interface.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

from recursion_core.errors import Cancelled
from recursion_core.games.connect4 import position as rules
from recursion_core.games.connect4.perfect.analysis import column_scores
from recursion_core.games.connect4.perfect.solver import Solver
from recursion_core.progress import Progress

SETS = ["Test_L3_R1", "Test_L2_R1", "Test_L2_R2", "Test_L1_R1", "Test_L1_R2", "Test_L1_R3"]

# Ends as a window would, a set time into the first search, and says when that was.
LEAVE_EARLY = """
import sys, threading, time
from contextlib import suppress
from recursion_core.errors import Cancelled
from recursion_core.games.connect4.perfect.solver import Solver
from recursion_core.games.connect4.position import EMPTY
from recursion_core.progress import Progress

def search():
    with suppress(Cancelled):
        Solver(book=False).score(EMPTY, progress)

progress = Progress(lambda *_: None)
worker = threading.Thread(target=search)
worker.start()
end, longest = time.time() + float(sys.argv[1]), 0
while (now := time.time()) < end:
    time.sleep(0.001)
    longest = max(longest, time.time() - now)
print(time.time(), longest)
progress.cancelled.set()
worker.join()
"""


def read_set(folder, name):
    lines = (line.split() for line in (folder / name).read_text("utf-8").splitlines())
    return [(rules.parse_moves(moves), int(score)) for moves, score in lines]


def loaded_solver(book):
    solver = Solver(book)
    solver.score(rules.position_after([4, 4, 3, 3]), Progress())
    return solver


def timed(work, clock=time.process_time):
    start = clock()
    result = work()
    return clock() - start, result


def verdict(text, met):
    print(f"{text}  {'ok' if met else 'MISSED'}", flush=True)
    return met


def scores(args):
    """Every score of every set, with the book."""
    solver, met = loaded_solver(book=True), True
    for name in SETS:
        cases, start = read_set(args.data, name), time.process_time()
        right = sum(solver.score(rules.position_after(m), Progress()) == s for m, s in cases)
        text = f"{name}: {right} of {len(cases)} right in {time.process_time() - start:.1f} s"
        met &= verdict(text, right == len(cases))
    return met


def speed(args):
    """No book and an empty table, position by position, against each of BitBully's two drivers."""
    import bitbully

    ours, theirs, met = loaded_solver(book=False), bitbully.BitBully(opening_book=None), True
    for name, every in zip(["Test_L2_R2", "Test_L1_R2", "Test_L1_R3"], args.every, strict=True):
        cases = read_set(args.data, name)[::every]
        totals = {"ours": 0.0, "mtdf": 0.0, "null_window": 0.0}
        for moves, expected in cases:
            board = bitbully.Board([column - 1 for column in moves])
            for who in totals:
                if who == "ours":
                    ours.forget()
                    work = partial(ours.score, rules.position_after(moves), Progress())
                else:
                    theirs.reset_transposition_table()
                    work = partial(getattr(theirs, who), board)
                seconds, score = timed(work)
                totals[who] += seconds
                if score != expected:
                    met = verdict(f"{who} scores {rules.format_moves(moves)} as {score}", False)
        ratio = totals["ours"] / min(totals["mtdf"], totals["null_window"])
        times = ", ".join(f"{who} {seconds:.2f} s" for who, seconds in totals.items())
        text = f"{name}, {len(cases)} positions: {times}; ratio {ratio:.2f} (at most 0.4)"
        met &= verdict(text, ratio <= 0.4)
    return met


def random_position(chance, discs):
    position = rules.EMPTY
    while rules.disc_count(position) < discs:
        position = rules.play(position, chance.choice(rules.legal_columns(position)))
        if rules.is_over(position):
            position = rules.EMPTY
    return position


def columns(args):
    """All seven columns by the wall clock, with the book and an empty table."""
    solver, chance, times = loaded_solver(book=True), random.Random(0), []
    for discs in range(17):
        for _ in range(args.each):
            work = partial(column_scores, random_position(chance, discs), Progress(), solver)
            solver.forget()
            times.append(timed(work, time.perf_counter)[0])
        these = times[-args.each :]
        print(f"  move {discs}: mean {statistics.mean(these):.3f} s, most {max(these):.3f} s")
    share = sum(seconds <= 1 for seconds in times) / len(times)
    return verdict(
        f"Seven columns, {len(times)} positions: median {statistics.median(times):.3f} s, "
        f"99th percentile {statistics.quantiles(times, n=100)[-1]:.3f} s, "
        f"{share:.1%} within 1 s (at least 99%)",
        share >= 0.99,
    )


def cancel(args):
    """From the request to the worker's end, during a search of the empty board with no book."""
    solver, chance, delays = loaded_solver(book=False), random.Random(0), []

    def search(progress):
        with suppress(Cancelled):
            solver.score(rules.EMPTY, progress)

    for _ in range(50):
        progress = Progress()
        worker = threading.Thread(target=search, args=[progress])
        solver.forget()
        worker.start()
        time.sleep(chance.uniform(0.01, 0.1))
        progress.cancelled.set()
        delays.append(1000 * timed(worker.join, time.perf_counter)[0])
    text = f"Cancel: median {statistics.median(delays):.1f} ms, most {max(delays):.1f} ms"
    return verdict(f"{text} (at most 50)", max(delays) <= 50)


def launch(args):
    """A first launch and a second, and leaving part of the way through each."""
    with tempfile.TemporaryDirectory() as cache:
        run = partial(
            subprocess.run,
            env=os.environ | {"NUMBA_CACHE_DIR": cache},
            check=True,
            text=True,
            stdout=subprocess.PIPE,
        )

        def leave_after(seconds):
            asked, stall = run([sys.executable, "-c", LEAVE_EARLY, str(seconds)]).stdout.split()
            return time.time() - float(asked), float(stall)

        moments = [0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1, 2]
        cold = [leave_after(seconds) for seconds in moments]
        solve = partial(run, [sys.executable, "-m", "recursion_desktop", "solve"], input="\n")
        first, second = (timed(solve, time.perf_counter)[0] for _ in range(2))
        warm = [leave_after(seconds) for seconds in moments]
    exits, stalls = zip(*cold, *warm, strict=True)
    print(f"Scoring the empty board: first launch {first:.1f} s, second {second:.1f} s")
    print(f"Longest stall of the main thread while loading: {1000 * max(stalls):.0f} ms")
    return verdict(f"Leaving while it loads: most {max(exits):.2f} s (at most 1)", max(exits) <= 1)


def main():
    parts = {part.__name__: part for part in [scores, speed, columns, cancel, launch]}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; all by default")
    parser.add_argument(
        "--every",
        type=int,
        nargs=3,
        default=[1, 1, 40],
        help="speed: take every Nth position of Test_L2_R2, Test_L1_R2 and Test_L1_R3",
    )
    parser.add_argument("--each", type=int, default=60, help="columns: positions at each move")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(parts):
        parser.error(f"there is no part called {unknown.pop()}")
    results = [parts[name](args) for name in args.parts or parts]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
