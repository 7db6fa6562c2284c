"""Prints each figure beside its baseline and its target, and remembers the misses."""

import time
from statistics import median

missed = []


def figure(what, value, unit, baseline, at_most):
    met, target = value <= at_most, f"≤ {at_most}"
    if not met:
        missed.append(what)
    print(
        f"{what:<52}{value:>9,.2f} {unit:<10}{target:<8}{'' if met else 'MISSED':<7}{baseline}",
        flush=True,
    )


def timed(act, *arguments):
    """The result, and the seconds taken."""
    started = time.perf_counter()
    result = act(*arguments)
    return result, time.perf_counter() - started


def paired_ratio(rounds):
    """The median of second over first, taken pair by pair because the machine's speed drifts."""
    return median(second / first for first, second in rounds)


def percentile(values, fraction):
    return sorted(values)[min(len(values) - 1, int(fraction * len(values)))]
