"""Binary search between two indices, both included."""

from collections.abc import Sequence
from typing import Any


def search(a: Sequence[Any], x: Any, lo: int, hi: int) -> int | None:
    if lo > hi:
        return None  # step: absent
    mid = (lo + hi) // 2  # step: probe
    if x == a[mid]:
        return mid  # step: found
    if x < a[mid]:  # step: compare
        return search(a, x, lo, mid - 1)
    return search(a, x, mid + 1, hi)
