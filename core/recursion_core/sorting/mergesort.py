"""Mergesort: top-down, left half first, and stable."""

from typing import Any, Protocol, TypeVar


class Ordered(Protocol):
    def __le__(self, other: Any, /) -> bool: ...


T = TypeVar("T", bound=Ordered)


def mergesort(items: list[T]) -> list[T]:
    if len(items) <= 1:
        return items  # step: base
    middle = (len(items) + 1) // 2  # step: split
    left = mergesort(items[:middle])
    right = mergesort(items[middle:])
    return merge(left, right)  # step: sorted


def merge(left: list[T], right: list[T]) -> list[T]:
    out: list[T] = []
    a = b = 0
    while a < len(left) and b < len(right):
        if left[a] <= right[b]:  # step: compare
            out.append(left[a])  # step: take-left
            a += 1
        else:
            out.append(right[b])  # step: take-right
            b += 1
    return out + left[a:] + right[b:]  # step: merged
