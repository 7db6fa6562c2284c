"""What mergesort is given: items that sort by their key and remember where they began."""

from bisect import bisect, insort
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from heapq import merge
from itertools import pairwise
from typing import Any, NamedTuple

from recursion_core.items.reading import Items
from recursion_core.progress import Progress, paced
from recursion_core.words import shortened, true_minus

_RAISED_LETTERS = "ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖ"
_LONGEST_LABEL = 20
_SORTED_AT_ONCE = 1000


class Item(NamedTuple):
    rank: int  # Of its key among the distinct keys. Equal keys have equal ranks.
    place: int  # In the input. It takes no part in the order, which is why stability shows.

    def __le__(self, other: Any) -> bool:
        return bool(self.rank <= other.rank)

    def __lt__(self, other: Any) -> bool:
        return bool(self.rank < other.rank)


def ranked(keys: Sequence[Any], progress: Progress) -> list[Item]:
    runs = []
    for start in range(0, len(keys), _SORTED_AT_ONCE):  # One `sorted` could not be interrupted.
        runs.append(sorted(keys[start : start + _SORTED_AT_ONCE]))
        progress.check()
    ranks: dict[Any, int] = {}
    for key in paced(merge(*runs), progress):
        ranks.setdefault(key, len(ranks))
    return [Item(ranks[key], place) for place, key in enumerate(paced(keys, progress))]


def first_out_of_order(items: Iterable[Item]) -> tuple[Item, Item] | None:
    """The first neighbours that a stable sort would have left the other way round."""
    return next(((a, b) for a, b in pairwise(items) if tuple(a) > tuple(b)), None)


def reversed_pairs(items: Sequence[Item]) -> Iterator[tuple[int, int]]:
    """Where a sorted list has two equal items the wrong way round, neighbours or not."""
    for first, item in enumerate(items):
        for second in range(first + 1, len(items)):
            if items[second].rank != item.rank:
                break
            if items[second].place < item.place:
                yield first, second


def count_reversed(items: Iterable[Item]) -> int:
    """As many as `reversed_pairs` gives, without the time that thousands of ties would take."""
    count, earlier = 0, defaultdict[int, list[int]](list)
    for rank, place in items:
        count += len(earlier[rank]) - bisect(earlier[rank], place)
        insort(earlier[rank], place)
    return count


def in_reversed_pairs(items: Sequence[Item]) -> set[Item]:
    found = set()
    for way, ordered in ((1, items), (-1, items[::-1])):
        furthest: dict[int, int] = {}
        for item in ordered:
            if way * item.place < furthest.get(item.rank, way * item.place):
                found.add(item)
            else:
                furthest[item.rank] = way * item.place
    return found


def tagged_labels(items: Items, progress: Progress) -> list[str]:
    """`2ᵃ` and `2ᵇ` for equal items, unless they are too many or have names of their own."""
    total = Counter(paced(items.keys, progress))
    seen: Counter[object] = Counter()
    labels = []
    rows = zip(items.keys, items.labels, items.details, strict=True)
    for key, label, detail in paced(rows, progress):
        needs_tag = not detail and 1 < total[key] <= len(_RAISED_LETTERS)
        shown = shortened(label, _LONGEST_LABEL) if isinstance(key, str) else _short_number(label)
        labels.append(shown + _RAISED_LETTERS[seen[key]] if needs_tag else shown)
        seen[key] += 1
    return labels


def _short_number(label: str) -> str:
    """Its last digits stay, since its exponent may be among them."""
    if len(label) > _LONGEST_LABEL:
        label = f"{label[: _LONGEST_LABEL - 7]}…{label[-6:]}"
    return true_minus(label)
