"""Keeping a long loop over a graph cancellable."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from recursion_core.progress import Progress

_Item = TypeVar("_Item")

_ITEMS_BETWEEN_CHECKS = 500


def paced(items: Iterable[_Item], progress: Progress) -> Iterator[_Item]:
    """The same items, with a check now and then. A list may grow while it is read."""
    for count, item in enumerate(items, 1):
        if not count % _ITEMS_BETWEEN_CHECKS:
            progress.check()
        yield item
