"""What mergesort is given: items that sort by their key and remember where they began."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from recursion_core.sorting.reading import Items
from recursion_core.words import shortened

_RAISED_LETTERS = "ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖ"


class Item(NamedTuple):
    rank: int  # Of its key among the distinct keys. Equal keys have equal ranks.
    place: int  # In the input. It takes no part in the order, which is why stability shows.

    def __le__(self, other: Any) -> bool:
        return bool(self.rank <= other.rank)

    def __lt__(self, other: Any) -> bool:
        return bool(self.rank < other.rank)


def ranked(keys: Sequence[Any]) -> list[Item]:
    ranks = {key: rank for rank, key in enumerate(sorted(set(keys)))}
    return [Item(ranks[key], place) for place, key in enumerate(keys)]


def tagged_labels(items: Items) -> list[str]:
    """`2ᵃ` and `2ᵇ` for equal items, unless they are too many or have names of their own."""
    total = Counter(items.keys)
    seen: Counter[object] = Counter()
    labels = []
    for key, label, detail in zip(items.keys, items.labels, items.details, strict=True):
        needs_tag = not detail and 1 < total[key] <= len(_RAISED_LETTERS)
        shown = shortened(label, 20) if isinstance(key, str) else label.replace("-", "−")
        labels.append(shown + _RAISED_LETTERS[seen[key]] if needs_tag else shown)
        seen[key] += 1
    return labels
