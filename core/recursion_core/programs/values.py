"""The user's values as they were at one step.

A `Value` is None, a bool, an int, a float, a str, or else a `Thing`: an immutable view, whose
contents are looked up when they are asked for. So a structure may be huge, or contain itself.
"""

import sys
from array import array
from bisect import bisect_right
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Literal, TypeAlias

from recursion_core.programs.child.protocol import WHOLE
from recursion_core.programs.stored import Log, Shape

Value: TypeAlias = "bool | int | float | str | Thing | None"
# "code" is a function, a class or a module. It, "error" and "other" have only their text.
Kind = Literal["list", "tuple", "dict", "set", "object", "code", "error", "other"]

_BRACKETS = {"list": "[]", "tuple": "()", "dict": "{}", "set": "{}", "object": "()"}
_DEEPEST_TEXT = 100
_HEAD = 6  # The numbers in a splice before its cells.


class Heap:
    """Every version of every object in a log."""

    def __init__(self, log: Log, stream: Sequence[int]) -> None:
        self.entries, self.shapes, self._stream = log.values, log.shapes, stream
        # Of each entry: the step and the place in the stream of its first splice, then of the rest.
        self.born = array("i", [WHOLE]) * len(log.values)
        self._first = array("i", [0]) * len(log.values)
        self._later: dict[int, tuple[array[int], array[int]]] = {}

    def add_splice(self, index: int, step: int, place: int) -> None:
        if self.born[index] == WHOLE:
            self.born[index], self._first[index] = step, place
            return
        if index not in self._later:
            self._later[index] = array("i", [self.born[index]]), array("i", [self._first[index]])
        steps, places = self._later[index]
        steps.append(step)
        places.append(place)

    def changes(self, index: int) -> Sequence[int]:
        return self._later[index][0] if index in self._later else self.born[index : index + 1]

    def value(self, reference: int, step: int) -> Value:
        if reference >= 0:
            return reference
        entry = self.entries[~reference]
        if entry is None or isinstance(entry, bool | str):
            return entry
        if isinstance(entry, tuple) and entry[0] in ("int", "float"):
            return int(entry[1], 16) if entry[0] == "int" else float(entry[1])
        return Thing(self, ~reference, step)

    def _splices(self, index: int, step: int) -> tuple[Sequence[int], int]:
        """The places of an object's splices, and how many of them have been made by a step."""
        if index in self._later:
            steps, places = self._later[index]
            return places, bisect_right(steps, step)
        return [self._first[index]], self.born[index] <= step

    def length(self, index: int, step: int) -> int:
        places, count = self._splices(index, step)
        return self._stream[places[count - 1] + 2] if count else 0

    def cells(self, index: int, step: int) -> list[int]:
        stream, (places, count) = self._stream, self._splices(index, step)
        first = max(count - 1, 0)
        while first and stream[places[first] + 4] != WHOLE:
            first -= 1
        cells: list[int] = []
        for place in places[first:count]:
            start, removed, added = stream[place + 3 : place + _HEAD]
            cells[start : start + removed] = stream[place + _HEAD : place + _HEAD + added]
        return cells


class Thing:
    """Two are equal if they are views of the same object, whatever their steps."""

    def __init__(self, heap: Heap, identity: int, step: int) -> None:
        self._heap, self.step = heap, step
        self.identity = identity  # The same for as long as the object lives, and never reused.
        entry = heap.entries[identity]
        self.kind: Kind
        if isinstance(entry, tuple):
            self._shape, self._text = Shape("object", "", ()), entry[1]
            self.kind = entry[0]  # type: ignore[assignment]
        else:
            self._shape, self._text = heap.shapes[int(entry or 0)], ""
            self.kind = self._shape.kind
        self.type_name = self._shape.type_name  # Such as "list", "deque" or "Node".

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Thing) and other.identity == self.identity

    def __hash__(self) -> int:
        return self.identity

    def __repr__(self) -> str:
        return text_of(self)

    def at(self, step: int) -> "Thing":
        """The same object at another step. It is empty before the first of its `changes`."""
        return Thing(self._heap, self.identity, step)

    @property
    def changes(self) -> Sequence[int]:
        """The step at which it was first seen, and those at which its own cells changed."""
        return self._heap.changes(self.identity)

    @cached_property
    def _references(self) -> list[int]:
        return self._heap.cells(self.identity, self.step)

    def _values(self) -> Iterator[Value]:
        """Made as they are asked for, since a text needs only the first few."""
        return (self._heap.value(each, self.step) for each in self._references)

    @cached_property
    def _cells(self) -> tuple[Value, ...]:
        return tuple(self._values())

    @property
    def length(self) -> int:
        """Its `len`, which for a huge one is more than was recorded of it."""
        return self._heap.length(self.identity, self.step)

    @property
    def items(self) -> tuple[Value, ...]:
        """Of a list, a tuple or a set."""
        return self._cells if self.kind in ("list", "tuple", "set") else ()

    @property
    def entries(self) -> tuple[tuple[Value, Value], ...]:
        """The keys and values of a dict, or the names and values of an object's fields."""
        cells = self._cells if self.kind in ("dict", "object") else ()
        return tuple(zip(cells[::2], cells[1::2], strict=False))

    @property
    def fields(self) -> dict[str, Value]:
        """Of an object or a named tuple."""
        if self.kind == "object":
            return {str(name): value for name, value in self.entries}
        return dict(zip(self._shape.fields, self._values(), strict=False))


def text_of(value: Value, most: int = 60) -> str:
    """As Python would write it, cut short after about `most` characters."""
    text = ""
    for piece in _pieces(value, ()):
        if len(text) + len(piece) > most:
            closing = _BRACKETS.get(value.kind, "")[1:] if isinstance(value, Thing) else ""
            return (text + piece[: most - len(text) - 1] * (not closing)) + "…" + closing
        text += piece
    return text


def _pieces(value: Value, within: tuple[Thing, ...]) -> Iterator[str]:
    if not isinstance(value, Thing):
        yield _integer(value) if type(value) is int else repr(value)
        return
    if value.kind not in _BRACKETS:
        yield value._text
        return
    opening, closing = tuple(_BRACKETS[value.kind])
    named = value.fields
    if named or value.kind == "object":
        opening = f"{value.type_name}("
    elif value.kind == "set" and not value.length:
        opening, closing = f"{value.type_name}(", ")"
    elif value.type_name in ("deque", "frozenset", "bytearray"):
        opening, closing = f"{value.type_name}({opening}", f"{closing})"
    yield opening
    if value in within or len(within) > _DEEPEST_TEXT:
        yield "..." + closing
        return
    within = (*within, value)
    cells, place = value._values(), -1
    pairs: Iterable[tuple[Value, Value]] = ((None, item) for item in cells)
    if named or value.kind == "dict":
        pairs = named.items() or zip(cells, cells, strict=False)
    for place, (key, item) in enumerate(pairs):
        yield ", " if place else ""
        if named:
            yield f"{key}="
        elif value.kind == "dict":
            yield from _pieces(key, within)
            yield ": "
        yield from _pieces(item, within)
    if value.length > place + 1:
        yield ", ..."
    yield ("," if opening == "(" and value.length == 1 else "") + closing


def _integer(number: int) -> str:
    """Python refuses to write one of thousands of digits."""
    if number.bit_length() < sys.int_info.str_digits_check_threshold:
        return str(number)
    from decimal import Decimal

    return str(Decimal(number))


def frozen(value: Value, most: int = 200) -> Hashable:
    """Equal for values that look alike, in any run. Past `most` cells, only sizes are compared."""
    found: list[Hashable] = []
    waiting = [value]
    for each in waiting:
        if not isinstance(each, Thing):
            found.append(repr(each) if isinstance(each, bool | float) else (each,))
            continue
        found.append((each.type_name, each._text, each.length))
        if len(waiting) < most:
            cells = [*islice(each._values(), most)]
            waiting += sorted(cells, key=text_of) if each.kind == "set" else cells
    return tuple(found)
