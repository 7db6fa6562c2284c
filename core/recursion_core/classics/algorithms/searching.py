"""Binary search between two indices, both included."""

from collections.abc import Sequence
from typing import Any


def search(a: Sequence[Any], key: Any, lo: int, hi: int) -> int | None:
    if lo > hi:
        return None  # step: absent
    mid = (lo + hi) // 2  # step: probe
    if key == a[mid]:
        return mid  # step: found
    if key < a[mid]:  # step: compare
        return search(a, key, lo, mid - 1)
    return search(a, key, mid + 1, hi)
