"""Generated inputs. The same kind, size and seed always give the same items."""

from collections.abc import Callable
from enum import StrEnum
from random import Random


class Preset(StrEnum):
    RANDOM = "random"
    SORTED = "sorted"
    REVERSED = "reversed"
    FEW_DISTINCT = "few distinct"
    WORST_CASE = "worst case"


def generate(preset: Preset, size: int, seed: int = 0) -> list[int]:
    # Of Random's methods only `random` is promised to give the same numbers in every Python.
    chance: Callable[[], float] = Random(seed).random
    ascending = list(range(1, size + 1))
    match preset:
        case Preset.RANDOM:
            return sorted(ascending, key=lambda _: chance())
        case Preset.SORTED:
            return ascending
        case Preset.REVERSED:
            return ascending[::-1]
        case Preset.FEW_DISTINCT:
            return [1 + int(4 * chance()) for _ in ascending]
        case Preset.WORST_CASE:
            return _unmerged(range(1, size + 1))


def _unmerged(items: range) -> list[int]:
    """Deal the items out in turn, so that in every merge neither half runs out early."""
    if len(items) <= 1:
        return list(items)
    half = _unmerged(items[::2])
    if len(items) % 2:
        return half + _unmerged(items[1::2])
    return half + [item + items.step for item in half]  # The other half is dealt the same way.
