"""Count mode against a plain bitmask counter in C. Needs a C compiler, `cc`.

Run: python tests/benchmarks/queens.py [N]
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from recursion_core.progress import Progress
from recursion_core.queens.counting import count_solutions

TARGET_SIZE, TARGET_RATIO, ROUNDS = 15, 0.35, 5

BASELINE = r"""
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static long long count(unsigned all, unsigned taken, unsigned falling, unsigned rising) {
    if (taken == all) return 1;
    long long found = 0;
    for (unsigned open = all & ~(taken | falling | rising); open; open &= open - 1) {
        unsigned queen = open & -open;
        found += count(all, taken | queen, (falling | queen) << 1, (rising | queen) >> 1);
    }
    return found;
}

int main(int argc, char **argv) {
    int size = atoi(argv[1]);
    long long found = 0;
    clock_t started = clock();
    for (int row = 0; 2 * row < size; row++) {
        unsigned queen = 1u << row;
        int images = 2 * row + 1 == size ? 1 : 2;
        found += images * count((1u << size) - 1, queen, queen << 1, queen >> 1);
    }
    printf("%lld %f\n", found, (double)(clock() - started) / CLOCKS_PER_SEC);
}
"""


def time_baseline(program, size):
    found, seconds = subprocess.check_output([program, str(size)], text=True).split()
    return int(found), float(seconds)


def time_count_mode(size, threads):
    started = time.perf_counter()
    found = count_solutions(size, Progress(), threads)
    return found, time.perf_counter() - started


def main(size):
    count_solutions(4, Progress())  # Compile, or load the cache.
    with tempfile.TemporaryDirectory() as folder:
        source, program = Path(folder, "queens.c"), Path(folder, "queens")
        source.write_text(BASELINE)
        subprocess.run(["cc", "-O3", "-o", program, source], check=True)
        rounds = [
            (time_baseline(program, size), time_count_mode(size, 1), time_count_mode(size, None))
            for _ in range(ROUNDS)
        ]
    counts = {found for runs in rounds for found, _ in runs}
    if len(counts) > 1:
        sys.exit(f"The counts disagree: {sorted(counts)}")

    baseline, one, every = (min(s for _, s in runs) for runs in zip(*rounds, strict=True))
    print(f"{size} queens, {counts.pop():,} solutions, best of {ROUNDS}")
    print(f"C at -O3, one thread   {baseline:7.3f} s")
    print(f"Count mode, one core   {one:7.3f} s   {one / baseline:.2f} of C")
    print(f"Count mode, {os.cpu_count():2} cores   {every:7.3f} s   {every / baseline:.2f} of C")
    if size == TARGET_SIZE and every / baseline > TARGET_RATIO:
        sys.exit(f"Missed the target: at most {TARGET_RATIO} of C.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else TARGET_SIZE)
