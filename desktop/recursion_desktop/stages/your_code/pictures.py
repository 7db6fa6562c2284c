"""Each stock picture: how it reads a variable at a step, and what holds still over the run."""

from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Mapping
from itertools import islice
from typing import Generic, TypeVar

from PySide6.QtCore import QRectF

from recursion_core.programs.trace import Moment, ProgramTrace
from recursion_core.programs.values import Thing, Value, text_of
from recursion_desktop.drawing.canvas import Canvas
from recursion_desktop.stages.your_code.calls import plain_text
from recursion_desktop.stages.your_code.grids import Axes, Grid, Square, paint_board, paint_table
from recursion_desktop.stages.your_code.links import Linked, Node, paint_links
from recursion_desktop.stages.your_code.rows import Row, cells_height, paint_row
from recursion_desktop.stages.your_code.subjects import (
    MOST_COLUMNS,
    MOST_ITEMS,
    MOST_SQUARES,
    Subject,
    is_number,
    items_of,
    link_fields,
    sampled_steps,
)
from recursion_desktop.stages.your_code.towers import Peg, paint_towers

State = TypeVar("State")

_MOST_FRAMES, _OPENING_STEPS = 400, 10
_BOUNDS = ("lo hi", "low high", "left right", "start end", "start stop", "first last", "l r")


class Picture(ABC, Generic[State]):
    def __init__(self, subject: Subject, trace: ProgramTrace) -> None:
        self.subject, self.trace = subject, trace
        self._states: dict[int, State] = {}  # A glide asks for the same two, frame after frame.
        self.prepare()

    @abstractmethod
    def prepare(self) -> None: ...

    @abstractmethod
    def read(self, now: Moment) -> State: ...

    @abstractmethod
    def draw(self, canvas: Canvas, area: QRectF, before: State, state: State, t: float) -> None: ...

    def height(self, width: float) -> float | None:
        """None if it takes all that there is."""
        return None

    def paint(self, canvas: Canvas, area: QRectF, step: int, t: float) -> None:
        known, steps = self._states, (max(0, step - 1), step)
        self._states = states = {s: known.get(s) or self.read(self.trace[s]) for s in steps}
        self.draw(canvas, area, states[steps[0]], states[step], t)


class RowPicture(Picture[Row]):
    margin = 0.0  # For the longest name among the rows, so that their cells line up.

    def prepare(self) -> None:
        subject = self.subject
        samples = [*subject.samples]
        if isinstance(thing := samples[0], Thing) and subject.is_one_object:
            samples += map(thing.at, thing.changes[:: len(thing.changes) // 100 + 1])
        self.places = min(MOST_ITEMS, max(len(items_of(sample)) for sample in samples))
        numbers = [n for sample in samples for n in _numbers(sample)]
        self._low, self._high = min([0, *numbers]), max([1, *numbers])
        self._names = {names[0] for names in subject.indexes if len(names) == 1}
        parameters = [set(names) for names in self.trace.parameters.values()]
        pairs = (bounds.split() for bounds in _BOUNDS if self._names)
        self._bounds = next((p for p in pairs if any({*p} <= each for each in parameters)), [])
        # A first call whose upper bound is the length shows that the bound is left out.
        calls = islice(self.trace.calls(), 5)
        self._is_open = any(
            self._bounds and c.arguments.get(self._bounds[1]) == self.places for c in calls
        )

    def height(self, width: float) -> float | None:
        if self.subject.kind == "bars":
            return None
        return cells_height(width - self.margin, self.places, bool(self._names))

    def read(self, now: Moment) -> Row:
        value = self.subject.at(now)
        items = items_of(value)[:MOST_ITEMS]
        known = {n: v for n, v in now.variables.items() if type(v) is int}
        pointers = {n: v for n, v in known.items() if n in self._names or n in self._bounds}
        span = None
        if self._bounds and known.keys() >= {*self._bounds}:
            span = range(known[self._bounds[0]], known[self._bounds[1]] + (not self._is_open))
        heights = []
        if self.subject.kind == "bars" and len(numbers := _numbers(value)) == len(items):
            heights = [
                0.08 + 0.92 * min(1, (n - self._low) / (self._high - self._low)) for n in numbers
            ]
        pointers = {name: index for name, index in pointers.items() if -1 <= index <= len(items)}
        return Row([plain_text(item, 14) for item in items], heights, pointers, span)

    def draw(self, canvas: Canvas, area: QRectF, before: Row, state: Row, t: float) -> None:
        places = max(self.places, len(state.texts))
        name, has_pointers = self.subject.name, bool(self._names)
        paint_row(canvas, area, name, places, has_pointers, before, state, t, self.margin)


def _numbers(value: Value) -> list[float]:
    return [n for n in items_of(value)[:MOST_ITEMS] if is_number(n) and isinstance(n, int | float)]


class TowersPicture(Picture[list[Peg]]):
    def prepare(self) -> None:
        steps = sorted({*range(min(_OPENING_STEPS, len(self.trace))), *sampled_steps(self.trace)})
        states = [self.read(self.trace[step]) for step in steps]
        self._first = next(filter(_has_discs, states), [])
        self._largest = max([1, *(disc for pegs in states for peg in pegs for disc in peg.discs)])

    def read(self, now: Moment) -> list[Peg]:
        subject, value = self.subject, self.subject.at(now)
        stacks: list[tuple[Value, Value]] = []
        if not subject.name:  # Lists of their own, known only by the variables that hold them.
            things = (each for each in subject.samples if isinstance(each, Thing))
            stacks = [("", thing.at(max(1, now.index))) for thing in things]
        elif isinstance(value, Thing):
            stacks = [*(value.entries or enumerate(value.items))]
        indexes = {names[0] for names in subject.indexes}
        pegs = []
        for key, stack in stacks:
            roles = [
                name
                for name, held in now.variables.items()
                if held == stack
                or (held == key != "" and (isinstance(key, str) or name in indexes))
            ]
            discs = [disc for disc in items_of(stack) if type(disc) is int]
            pegs.append(Peg(plain_text(key), discs, ", ".join(roles)))
        return pegs

    def draw(
        self, canvas: Canvas, area: QRectF, before: list[Peg], state: list[Peg], t: float
    ) -> None:
        if state:
            to_come = [] if _has_discs(before) or _has_discs(state) else self._first
            paint_towers(canvas, area, self._largest, before, state, t, to_come)


def _has_discs(pegs: list[Peg]) -> bool:
    return any(peg.discs for peg in pegs)


class _Squared(Picture[Grid]):
    """Its squares are found from the variables that index it."""

    squares: Mapping[Hashable, Square]  # By key.

    def square_in(self, variables: Mapping[str, Value]) -> Square | None:
        for names in self.subject.indexes:
            if variables.keys() >= {*names}:
                keys = tuple(_key(variables[name]) for name in names)
                if square := self.squares.get(keys if len(keys) > 1 else keys[0]):
                    return square
        return None

    def with_calls(self, texts: dict[Square, str], now: Moment) -> Grid:
        frames = islice(now.frames(), _MOST_FRAMES)
        trail = [square for frame in frames if (square := self.square_in(frame.variables))]
        children = now.call.children[:20] if now.has_call else []
        used = [self.square_in(c.arguments) for c in children if c.returned_by(now.index)]
        return Grid(texts, trail[::-1], [square for square in used if square])


def _key(value: Value) -> Hashable:
    return (
        tuple(map(_key, value.items))
        if isinstance(value, Thing) and value.kind == "tuple"
        else value
    )


class BoardPicture(_Squared):
    def prepare(self) -> None:
        rows = max((items_of(sample) for sample in self.subject.samples), key=len)
        width = max(len(items_of(row)) for row in rows)
        self.squares = {(r, c): (r, c) for r in range(len(rows)) for c in range(width)}
        names = next((each for each in self.subject.indexes if len(each) == 2), ("", ""))
        self._axes = Axes([*map(str, range(len(rows)))], [*map(str, range(width))], *names)
        given = self.subject.samples[0]
        if isinstance(given, Thing):  # As it was when a call could first change it.
            firsts = self.trace.call_first
            next_call = firsts[bisect_left(firsts, given.changes[0]) :][:1]
            early = given.at(min([given.step, *next_call]))
            given = early if early.length == given.length else given
        self._given = Grid(self._texts(given))

    def _texts(self, value: Value) -> dict[Square, str]:
        return {
            (r, c): plain_text(item, 8)
            for r, row in enumerate(items_of(value)[: len(self._axes.rows)])
            for c, item in enumerate(items_of(row)[: len(self._axes.columns)])
        }

    def read(self, now: Moment) -> Grid:
        return self.with_calls(self._texts(self.subject.at(now)), now)

    def draw(self, canvas: Canvas, area: QRectF, before: Grid, state: Grid, t: float) -> None:
        paint_board(canvas, area, self._axes, self._given, before, state, t)


class TablePicture(_Squared):
    def prepare(self) -> None:
        things = [each for each in self.subject.samples if isinstance(each, Thing)]
        entries = [entry for thing in things for entry in thing.entries[:MOST_SQUARES]]
        keys = {_key(key): plain_text(key, 10) for key, _ in entries}
        pairs = [key for key in keys if isinstance(key, tuple) and [*map(type, key)] == [int, int]]
        names = max(self.subject.indexes, key=len, default=("",))
        if pairs and len(pairs) == len(keys):
            rows, columns = (_along([pair[n] for pair in pairs]) for n in (0, 1))
            self.squares = {
                (a, b): (r, c) for r, a in enumerate(rows) for c, b in enumerate(columns)
            }
            words = [v for v in self._first_values() if isinstance(v, str)]
            left, top = (_labels(numbers, words) for numbers in (rows, columns))
            self._axes = Axes(left, top, *(names if len(names) == 2 else ("", "")))
            return
        numbers = [key for key in keys if type(key) is int]
        if numbers and len(numbers) == len(keys):
            keys = {number: str(number) for number in _along(numbers)}
        keys = dict(islice(keys.items(), MOST_COLUMNS)) or {None: ""}
        self.squares = {key: (0, place) for place, key in enumerate(keys)}
        self._axes = Axes([""], [*keys.values()], self.subject.name, ", ".join(names))

    def _first_values(self) -> list[Value]:
        first = self.trace[min(1, len(self.trace) - 1)]
        return [*first.variables.values(), *first.globals.values()]

    def height(self, width: float) -> float | None:
        return 84 if len(self._axes.rows) == 1 else None

    def read(self, now: Moment) -> Grid:
        value = self.subject.at(now)
        entries = value.entries if isinstance(value, Thing) else ()
        placed = ((self.squares.get(_key(key)), item) for key, item in entries)
        return self.with_calls({at: plain_text(item, 10) for at, item in placed if at}, now)

    def draw(self, canvas: Canvas, area: QRectF, before: Grid, state: Grid, t: float) -> None:
        paint_table(canvas, area, self._axes, before, state, t)


def _along(numbers: list[int]) -> list[int]:
    """With the gaps between them, unless those would make the table too wide."""
    if max(numbers) - min(numbers) < MOST_COLUMNS:
        return [*range(min(numbers), max(numbers) + 1)]
    return sorted(set(numbers))[:MOST_COLUMNS]


def _labels(numbers: list[int], words: list[str]) -> list[str]:
    """An axis that counts a word's letters from 0 has them beside it. That word is used up."""
    word = next((w for w in words if len(w) > 1 and numbers == [*range(len(w) + 1)]), "")
    if word:
        words.remove(word)
    return [
        f"{number}  {word[number - 1]}" if word and number else str(number) for number in numbers
    ]


class LinksPicture(Picture[Linked]):
    def prepare(self) -> None:
        nodes = [each for each in self.subject.samples if isinstance(each, Thing) and each.fields]
        self._type, self._fields = nodes[0].type_name, link_fields(nodes)
        self._versions: dict[tuple[int, int], tuple[Node, list[Thing]]] = {}
        states = [self.read(self.trace[step]) for step in sampled_steps(self.trace)]
        # A list keeps the order that it began with, so that reversing it turns its arrows.
        order = states if self.subject.kind == "chain" else states[::-1]
        self._plan = max(order, key=lambda state: len(state.nodes))

    def _identity(self, value: Value) -> int | None:
        is_node = isinstance(value, Thing) and value.type_name == self._type
        return value.identity if is_node and isinstance(value, Thing) else None

    def read(self, now: Moment) -> Linked:
        scopes = [frame.variables for frame in islice(now.frames(), _MOST_FRAMES)]
        held = [value for scope in scopes for value in scope.values()]
        result = self.trace.result if now.index == len(self.trace) - 1 else now.value
        found = [*now.globals.values(), *held[::-1], result]
        nodes: dict[int, Node] = {}
        seen = set()
        for value in islice(found, 8 * MOST_ITEMS):
            if isinstance(value, Thing) and value not in seen and len(nodes) < MOST_ITEMS:
                seen.add(value)
                if self._identity(value) is None:
                    found += items_of(value)[:MOST_ITEMS]
                else:
                    nodes[value.identity], inner = self._node(value)
                    found += (thing.at(now.index) for thing in inner)
        names: dict[int, str] = {}
        for name, value in (now.globals | now.variables).items():
            if (key := self._identity(value)) is not None:
                names[key] = f"{names[key]}, {name}" if key in names else name
        arguments = now.call.arguments if now.has_call else {}
        given = (self._identity(now.variables.get(name)) for name in arguments)
        plain = [
            f"{n} = {text_of(v, 12)}" for n, v in arguments.items() if not isinstance(v, Thing)
        ]
        plain += [f"only {MOST_ITEMS} nodes are drawn"] * (len(nodes) == MOST_ITEMS)
        waiting = frozenset(key for key in map(self._identity, held) if key is not None)
        return Linked(nodes, names, waiting, next(filter(None, given), None), ", ".join(plain))

    def _node(self, thing: Thing) -> tuple[Node, list[Thing]]:
        """With the objects that it holds. Few nodes differ from one step to another."""
        version = thing.identity, bisect_right(thing.changes, thing.step)
        if version in self._versions:
            return self._versions[version]
        fields, links = thing.fields, list[int | None]()
        for value in map(fields.get, self._fields):
            is_family = isinstance(value, Thing) and value.kind == "list"
            links += map(self._identity, items_of(value) if is_family else [value])
        shown = (value for name, value in fields.items() if name not in self._fields)
        inner = [value for value in fields.values() if isinstance(value, Thing)]
        found = Node(plain_text(next(shown, ""), 10), tuple(links)), inner
        if all(value.type_name == self._type for value in inner):  # A list changes on its own.
            self._versions[version] = found
        return found

    def draw(self, canvas: Canvas, area: QRectF, before: Linked, state: Linked, t: float) -> None:
        paint_links(canvas, area, self.subject.kind == "chain", self._plan, before, state, t)
