"""A merge in progress, as both the tree and the bars draw it."""

from msgspec import Struct

from recursion_core.sorting.items import Item
from recursion_core.tracing import Call, Snapshot


class Merging(Struct, frozen=True):
    owner: Call  # The call of mergesort that is waiting for it.
    left: list[Item]
    right: list[Item]
    out: list[Item]
    a: int  # How many items have left each half.
    b: int
    arriving: int  # How many at the end of `out` came at this very step.
    heads: tuple[Item, ...]  # The two items that are compared next, while both halves last.

    @classmethod
    def at(cls, now: Snapshot) -> "Merging | None":
        if now.site.function != "merge":
            return None
        owner, left, right = now.call.parent, now["left"], now["right"]
        assert owner
        out, a, b = (now.variables.get(name, 0) for name in ("out", "a", "b"))
        out, arriving = out or [], 0
        if now.kind == "merged":
            if arriving := len(now.value) - len(out):
                out, a, b = now.value, len(left), len(right)
        elif now.kind == "take-left":
            a, arriving = a + 1, 1  # The code moves its index on the next line.
        elif now.kind == "take-right":
            b, arriving = b + 1, 1
        heads = (left[a], right[b]) if a < len(left) and b < len(right) else ()
        return cls(owner, left, right, out, a, b, arriving, heads)
