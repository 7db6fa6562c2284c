"""Numbers each object, and logs a splice of its cells whenever they are found to have changed."""

import builtins
from collections.abc import Callable, Iterable, Mapping
from itertools import compress, count, repeat
from operator import is_not
from sys import getrefcount
from typing import Any

from recursion_core.programs.child.inspecting import Reader, described, layout_of
from recursion_core.programs.child.log import Log, encodable
from recursion_core.programs.child.protocol import (
    FALSE,
    MOST_ITEMS,
    NONE,
    SPLICE,
    TRUE,
    UNSET,
    WHOLE,
)

_MISSING = object()  # What a variable holds while it has no value.
_ALL_MISSING = repeat(_MISSING)

_THOROUGH_CELLS = 3_000_000  # Every object is compared at every step, until this many cells are.
_CELLS_AN_OBJECT = 30  # What it costs to look at one, however small.
_LONGEST_STREAM = 200_000
_LONGEST_INTEGER = 100_000  # Bits.

Layout = tuple[int, bool, Reader, Callable[[Any], int] | None]
Path = list[Any]  # A variable's name, then how to go on from it: see outline.py.


class Watched:
    __slots__ = ("cells", "length", "measure", "read", "reference", "splices", "value")

    def __init__(self, value: Any, reference: int, layout: Layout) -> None:
        self.value, self.reference = value, reference  # Holding it keeps its id from being reused.
        _, _, self.read, self.measure = layout
        self.cells: list[Any] = []
        self.length = -1
        self.splices = WHOLE  # Since it was last logged whole.


class Heap:
    def __init__(self, log: Log, namespace: dict[str, Any]) -> None:
        self._log, self._namespace = log, namespace
        self.budget = _THOROUGH_CELLS
        self._known: dict[int, Watched] = {}
        self._changeable: dict[int, Watched] = {}
        self._unread: list[Watched] = []
        self._atoms: dict[object, int] = {}
        self._layouts: dict[type, Layout | None] = {}
        self._sweep_at = 32
        for constant in (None, False, True, None):
            log.add("values", constant)
        self._first_sight(namespace)
        self.globals = self._known[id(namespace)]

    def reference(self, value: Any) -> int:
        """What stands for a value in the stream. Call `settle` before logging a step."""
        kind = type(value)
        if kind is int:
            if 0 <= value < WHOLE:
                return value  # type: ignore[no-any-return]
            if value.bit_length() > _LONGEST_INTEGER:
                return self._atom(("other", f"<an integer of {value.bit_length():,} bits>"))
            return self._atom(("int", hex(value)))
        if value is None:
            return NONE
        if kind is bool:
            return TRUE if value else FALSE
        if watched := self._known.get(id(value)):
            return watched.reference
        if kind is str:
            return self._atom(value if len(value) <= MOST_ITEMS else value[:MOST_ITEMS] + "…")
        if kind is float:
            return self._atom(("float", repr(value)))
        return UNSET if value is _MISSING else self._first_sight(value)

    def row(self, names: list[str], variables: Mapping[str, Any]) -> list[int]:
        """Most variables are small integers, which are spared a call."""
        return [
            value if type(value) is int and 0 <= value < WHOLE else self.reference(value)
            for value in map(variables.get, names, _ALL_MISSING)
        ]

    def _atom(self, entry: str | tuple[str, str]) -> int:
        if (found := self._atoms.get(entry)) is None:
            sent = encodable(entry) if isinstance(entry, str) else (entry[0], encodable(entry[1]))
            found = self._atoms[entry] = ~self._log.add("values", sent)
        return found

    def _first_sight(self, value: Any) -> int:
        kind = type(value)
        if kind not in self._layouts:
            self._layouts[kind] = self._layout(kind)
        layout = self._layouts[kind]
        if value is vars(builtins):
            return self._atom(("code", "builtins"))
        if layout is None:
            name, text = described(value)
            return self._atom((name, text[:MOST_ITEMS]))
        watched = Watched(value, ~self._log.add("values", layout[0]), layout)
        self._known[id(value)] = watched
        if layout[1]:
            self._changeable[id(value)] = watched
        self._unread.append(watched)  # Not read here, since a linked list may be very long.
        return watched.reference

    def _layout(self, kind: type) -> Layout | None:
        if found := layout_of(kind):
            name, read, measure = found
            fields = vars(kind).get("_fields", ()) if name == "tuple" else ()
            shape = self._log.add("shapes", (name, kind.__name__, [*map(str, fields)]))
            return shape, name != "tuple", read, measure
        return None

    def settle(self, suspects: Iterable[Watched] = ()) -> None:
        """Log what has changed: among all objects while the budget lasts, then among suspects."""
        if self.budget > 0:
            suspects = [*self._changeable.values()]
            self.budget -= sum([len(each.cells) + _CELLS_AN_OBJECT for each in suspects])
            if self.budget <= 0 and len(suspects) > 1:
                self._log.add("notes", ("budget", self._log.steps))
        for watched in suspects:
            self._compare(watched)
        if unread := self._unread:
            while unread:
                self._compare(unread.pop())
            if len(self._known) > self._sweep_at:
                self._sweep()

    def settle_all(self) -> None:
        self.settle([*self._changeable.values()])

    def _compare(self, watched: Watched) -> None:
        old, new = watched.cells, watched.read(watched.value)
        length = watched.measure(watched.value) if watched.measure else 0
        if length == watched.length and len(old) == len(new) and not any(map(is_not, old, new)):
            return
        if watched.splices > len(new) or len(new) < 8:  # So a reader never has many to replay.
            start, removed, added, watched.splices = 0, WHOLE, new, 0
        else:
            shared = min(len(old), len(new))
            start = next(compress(count(), map(is_not, old, new)), shared)
            from_end = map(is_not, reversed(old), reversed(new))
            kept = min(next(compress(count(), from_end), shared), shared - start)
            removed, added = len(old) - start - kept, new[start : len(new) - kept]
            watched.splices += 1 + len(new) // 200
        watched.cells, watched.length = new, length
        stream = self._log.stream
        cells = [*map(self.reference, added)]
        stream += SPLICE, watched.reference, length, start, removed, len(cells), *cells
        if len(stream) > _LONGEST_STREAM:
            self._log.send()

    def _sweep(self) -> None:
        """Let go of the objects that only the recorder still holds."""
        alone = Watched([], 0, (0, False, list, None))
        unused = getrefcount(alone.value)
        for key in [*self._known]:
            if getrefcount(self._known[key].value) <= unused:
                del self._known[key]
                self._changeable.pop(key, None)
        self._sweep_at = 2 * len(self._known) + 32

    def suspects(self, paths: list[Path], variables: Mapping[str, Any]) -> list[Watched]:
        """The objects that a statement, which is about to run, may change."""
        found = []
        changeable, namespace = self._changeable, self._namespace
        for name, *route in paths:
            if not name:
                found.append(self.globals)
                continue
            values = [variables[name] if name in variables else namespace.get(name)]
            for how, key in route:
                if how == "variable":
                    key = variables[key] if key in variables else namespace.get(key)
                values = [inner for value in values for inner in self._inside(value, how, key)]
            found += [changeable[id(value)] for value in values if id(value) in changeable]
        return found

    def _inside(self, value: Any, how: str, key: Any) -> list[Any]:
        """What an attribute or an index leads to. If that is hard to tell, all that it may."""
        kind = type(value)
        if how != "any" and type(key) in (int, str):
            if kind is list and type(key) is int:
                return [value[key]] if -len(value) <= key < len(value) else []
            if kind is dict and how != "field":
                return [value.get(key)]
        if (watched := self._known.get(id(value))) is None:
            return []
        cells = watched.cells
        if how == "field":
            for place in range(0, len(cells) - 1, 2):
                if type(cells[place]) is str and cells[place] == key:
                    return [cells[place + 1]]
        return [value, *cells]
