"""Which of a program's variables are worth a picture, and which picture suits each."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import Literal, cast, get_args
from weakref import WeakKeyDictionary

from msgspec import Struct

from recursion_core.programs.demo import ProgramDemo
from recursion_core.programs.trace import Moment, ProgramTrace
from recursion_core.programs.values import Thing, Value

# The first that a program has comes first on the stage.
Kind = Literal["towers", "grid", "tree", "chain", "table", "bars", "cells"]
KINDS: tuple[Kind, ...] = get_args(Kind)

MOST_ITEMS, MOST_SQUARES, MOST_COLUMNS = 400, 2_500, 60
_SAMPLES, _FRAMES = 24, 4
_LEAST_BARS = 6
_SHOW = re.compile(r"#\s*show:\s*(\w+)(?:\s+as\s+(?:an?\s+)?(\w+(?: list)?))?", re.IGNORECASE)
_OTHER_NAMES: dict[str, Kind] = {"list": "cells", "linked list": "chain", "board": "grid"}


class Subject(Struct, frozen=True):
    name: str
    kind: Kind
    samples: list[Value]  # What it held at some steps, in order.
    indexes: list[tuple[str, ...]]  # The variables that index it: ("i",), or ("row", "col").
    is_one_object: bool = True  # Otherwise each call has its own.

    def at(self, now: Moment) -> Value:
        if not self.is_one_object:
            scopes = [*(frame.variables for frame in islice(now.frames(), 50)), now.globals]
            return next((scope[self.name] for scope in scopes if self.name in scope), None)
        value = self.samples[0]
        # An argument of the first call is made just after the first step, and is shown at it.
        return value.at(max(1, now.index)) if isinstance(value, Thing) else value


def items_of(value: Value) -> Sequence[Value]:
    if isinstance(value, Thing):
        return value.items or [item for _, item in value.entries]
    return value if isinstance(value, str) else ()


def is_number(value: Value) -> bool:
    return type(value) in (int, float) and abs(cast(float, value)) < 1e300


def sampled_steps(trace: ProgramTrace) -> list[int]:
    last = len(trace) - 1
    return sorted({*range(min(3, last)), *range(0, last, last // _SAMPLES + 1), last - 1, last})


_found: WeakKeyDictionary[ProgramDemo, list[Subject]] = WeakKeyDictionary()


def subjects_of(demo: ProgramDemo) -> list[Subject]:
    """Those that `# show:` comments name, or else those that change or are indexed."""
    if demo not in _found:
        seen, indexes = _variables(demo.trace), _indexes(demo.trace.outline.tree)
        found = list(_asked_for(demo.source, seen, indexes)) or list(_chosen(seen, indexes))
        _found[demo] = sorted(found, key=lambda subject: KINDS.index(subject.kind))
    return _found[demo]


def ignored_comments(demo: ProgramDemo) -> str:
    """A sentence about the first `# show:` comment that cannot be obeyed, if there is one."""
    shown = {(subject.name, subject.kind) for subject in subjects_of(demo)}
    for name, word in _SHOW.findall(demo.source):
        if word and not _kind_called(word):
            return f"“# show:” knows no picture called {word}. It has {', '.join(KINDS)}."
        if not any(name == each and _kind_called(word) in (None, kind) for each, kind in shown):
            return f"“# show:” found no variable {name} that it can draw{word and ' as ' + word}."
    return ""


def _kind_called(word: str) -> Kind | None:
    return next((k for k in KINDS if k == word.lower()), _OTHER_NAMES.get(word.lower()))


def _variables(trace: ProgramTrace) -> dict[str, list[Value]]:
    seen: defaultdict[str, list[Value]] = defaultdict(list)
    for step in sampled_steps(trace):
        now = trace[step]
        for scope in (now.globals, *(frame.variables for frame in islice(now.frames(), _FRAMES))):
            for name, value in islice(scope.items(), 50):
                if isinstance(value, Thing | str):
                    seen[name].append(value)
                if isinstance(value, Thing) and name == "self":
                    for field, inner in value.fields.items():
                        if isinstance(inner, Thing):
                            seen[field].append(inner)
    return seen


def _indexes(tree: ast.Module) -> dict[str, list[tuple[str, ...]]]:
    """For `grid[r][c]` and `grid[r, c]` alike, "grid" has ("r", "c")."""
    found = defaultdict(list)
    for node in ast.walk(tree):
        owner, parts = node, list[ast.expr]()
        while isinstance(owner, ast.Subscript):
            parts[:0] = owner.slice.elts if isinstance(owner.slice, ast.Tuple) else [owner.slice]
            owner = owner.value
        names = tuple(part.id for part in parts if isinstance(part, ast.Name))
        if parts and len(names) == len(parts):
            found[getattr(owner, "id", getattr(owner, "attr", ""))].append(names)
    return found


def _asked_for(
    source: str, seen: dict[str, list[Value]], indexes: dict[str, list[tuple[str, ...]]]
) -> Iterator[Subject]:
    for name, word in _SHOW.findall(source):
        if samples := seen.get(name):
            kinds = list(_kinds_for(samples, asked=True))
            for kind in [k for k in kinds if not word or k == _kind_called(word)][:1]:
                yield Subject(name, kind, samples, indexes[name], len(set(samples)) == 1)


def _chosen(
    seen: dict[str, list[Value]], indexes: dict[str, list[tuple[str, ...]]]
) -> Iterator[Subject]:
    taken: set[Value] = set()
    lists = {s for each in seen.values() for s in each if _is_list(s)}
    for name, samples in seen.items():
        kind, value = next(_kinds_for(samples), None), samples[0]
        if kind in ("tree", "chain"):
            yield Subject(name, kind, samples, [])
        elif kind and len(set(samples)) == 1 and len(samples) > 2 and value not in taken:
            aliases = [alias for alias, others in seen.items() if set(others) == {value}]
            used = [names for alias in aliases for names in indexes[alias]]
            if _changes(samples[-1]) or (used and kind != "table" and len(items_of(value)) > 1):
                taken.add(value)
                yield Subject(name, kind, samples, list(dict.fromkeys(used)))
    # Three lists that the calls hand round, as in hanoi(n, source, target, spare).
    pegs = sorted((each for each in lists if isinstance(each, Thing)), key=hash)
    samples = [each for values in seen.values() for each in values if each in lists]
    are_three = len(pegs) == 3 and taken <= lists and all(map(_changes, pegs))
    if are_three and all(map(_is_tower, samples)):
        yield Subject("", "towers", [*pegs], [])


def _changes(value: Value) -> bool:
    things = (each for each in (value, *items_of(value)[:MOST_ITEMS]) if isinstance(each, Thing))
    return any(len(thing.changes) > 1 for thing in things)


def _is_list(value: Value) -> bool:
    return isinstance(value, Thing) and value.kind == "list"


def _is_tower(value: Value) -> bool:
    discs = [disc for disc in items_of(value) if type(disc) is int and 0 < disc <= 64]
    is_whole = _is_list(value) and len(discs) == len(items_of(value))
    return is_whole and all(a > b for a, b in pairwise(discs))


def link_fields(samples: Sequence[Value]) -> list[str]:
    """The fields that hold objects of their owner's own class, or lists of them, or only None."""
    nodes = [s for s in samples if isinstance(s, Thing) and s.fields]
    held: defaultdict[str, list[Value]] = defaultdict(list)
    for node in nodes:
        for field, value in node.fields.items():
            held[field] += items_of(value)[:3] if _is_list(value) else [value]

    def links(field: str) -> bool:
        return any(isinstance(v, Thing) and v.type_name == nodes[0].type_name for v in held[field])

    forwards = [field for field in held if field not in ("parent", "prev", "previous")]
    if not any(map(links, forwards)):
        return []
    return [field for field in forwards if links(field) or set(held[field]) <= {None}]


def _kinds_for(samples: list[Value], asked: bool = False) -> Iterator[Kind]:
    """The pictures that can show these values, the best first."""
    last = max(reversed(samples), key=lambda value: len(items_of(value)))
    items, kind = items_of(last), last.kind if isinstance(last, Thing) else "text"
    if fields := link_fields(samples):
        has_family = isinstance(last, Thing) and _is_list(last.fields.get(fields[0]))
        yield from ("tree", "chain") if len(fields) > 1 or has_family else ("chain", "tree")
        return
    if kind == "object" or len(items) > MOST_ITEMS:
        return
    if 2 <= len(items) <= 6 and all(map(_is_list, items)):
        stacks = [items_of(sample) for sample in samples]
        heights = {tuple(len(items_of(peg)) for peg in pegs) for pegs in stacks}
        is_hanoi = len(heights) > 1 and len({*map(len, stacks)}) == 1
        if asked or (is_hanoi and all(_is_tower(peg) for pegs in stacks for peg in pegs)):
            yield "towers"
    if kind == "dict":
        keys = [key for key, _ in last.entries] if isinstance(last, Thing) else []
        if len(keys) <= MOST_COLUMNS or all(len(items_of(key)) == 2 for key in keys):
            yield "table"
        return
    widths = {len(items_of(row)) for row in items}
    is_steady = len({len(items_of(sample)) for sample in samples}) == 1
    has_rows = len(items) > 1 and 1 < max(widths) <= MOST_SQUARES / len(items)
    if has_rows and (asked or (len(widths) == 1 and is_steady)):
        yield "grid"
    if items and all(map(is_number, items)):
        is_sorting = len(items) >= _LEAST_BARS and is_steady and _changes(last)
        is_sorting &= sorted(map(str, items)) == sorted(map(str, items_of(samples[0])))
        yield from ("bars", "cells") if is_sorting else ("cells", "bars")
    elif kind in ("list", "tuple", "set", "text"):
        yield "cells"
