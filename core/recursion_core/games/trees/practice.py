"""A student's own working of a tree, held against what the search did."""

from collections.abc import Iterator, Mapping
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from recursion_core.games.search_tree import Node, Relation, Value, written
from recursion_core.games.trees.demo import TreeDemo
from recursion_core.games.trees.text import read_number
from recursion_core.games.trees.tree import Path
from recursion_core.progress import Progress, paced
from recursion_core.tracing import Caption, Tone
from recursion_core.words import counted

_SIGNS: dict[Relation, tuple[str, ...]] = {
    "≤": ("<=", "=<", "<", "≤"),
    "≥": (">=", "=>", ">", "≥"),
    "": ("=",),
}


def read_value(text: str) -> Value:
    """`5`, `<=5` or `≥ −2`. A mark of an estimate is allowed, and not needed."""
    bare = text.replace("≈", "").replace("~", "").strip()
    for relation, signs in _SIGNS.items():
        for sign in filter(bare.startswith, signs):
            return Value(read_number(bare.removeprefix(sign).strip() or text), relation)
    return Value(read_number(bare or text))


class Sheet(Struct, frozen=True):
    """What the student has written."""

    values: Mapping[Path, Value] = {}
    cuts: frozenset[Path] = frozenset()  # Each is skipped, and so are the siblings after it.
    checked: bool = False  # The marks are shown, until anything is changed.

    def cut_over(self, path: Path) -> Path | None:
        """The cut that crosses a node out, if one does."""
        crossing = (
            cut
            for cut in self.cuts
            if len(cut) <= len(path) and cut[:-1] == path[: len(cut) - 1] and cut <= path
        )
        return min(crossing, key=len, default=None)

    def with_value(self, path: Path, value: Value | None) -> "Sheet":
        others = {place: old for place, old in self.values.items() if place != path}
        return replace(self, values=others | ({path: value} if value else {}))

    def toggled(self, path: Path) -> "Sheet":
        """Cut from a node on, or take back the cut that crosses it out."""
        if cut := self.cut_over(path):
            return replace(self, cuts=self.cuts - {cut})
        return replace(self, cuts=frozenset(c for c in self.cuts if c[:-1] != path[:-1]) | {path})


class Mark(Struct, frozen=True):
    path: Path
    is_cut: bool  # It is for a cut made or missed just before the node, and not for its value.
    mistake: str = ""  # Empty if it is right.


class Exercise:
    """The model answer is the recorded search, so it knows nothing of a pruned leaf."""

    def __init__(self, demo: TreeDemo, progress: Progress) -> None:
        self._demo, self._tree, self._end = demo, demo.tree, len(demo.tree.trace)
        self._negamax = demo.options.negamax
        self._children: dict[Path, list[Node]] = {}
        nodes = paced(self._from_below(self._tree.root), progress)
        self.nodes = {node.path: node for node in nodes}

    def _from_below(self, node: Node) -> Iterator[Node]:
        self._children[node.path] = self._tree.children(node)
        for child in self._children[node.path]:
            yield from self._from_below(child)
        yield node

    def takes_value(self, path: Path) -> bool:
        return bool(self._children[path])

    def blanks(self, sheet: Sheet) -> list[Path]:
        """The nodes still to fill in, in the order in which a search would finish them."""
        empty = (path for path in self.nodes if self.takes_value(path) and path not in sheet.values)
        return [path for path in empty if not sheet.cut_over(path)]

    def candidates(self, path: Path) -> list[float]:
        """Every number that could come up to a node, rightly or not."""
        ends = (
            n for p, n in self.nodes.items() if p[: len(path)] == path and not self._children[p]
        )
        numbers = {self._demo.true_value(end).number for end in ends}
        return sorted(numbers | {-number for number in numbers if self._negamax})

    def marks(self, sheet: Sheet) -> list[Mark]:
        """One for each value and cut on the sheet, in the order in which the search meets them."""
        return list(self._marks(self._tree.root, sheet))

    def verdict(self, sheet: Sheet) -> Caption:
        marks = self.marks(sheet)
        if first := next((mark for mark in marks if mark.mistake), None):
            return Caption(f"✗ {first.mistake}", Tone.CONFLICT)
        if blanks := len(self.blanks(sheet)):
            start = "✓ Right so far" if marks else "Nothing to check yet"
            return Caption(f"{start}: {counted(blanks, 'node')} still blank.")
        cuts = " and every cut" * any(mark.is_cut for mark in marks)
        return Caption(f"✓ Every value{cuts} is right.", Tone.DONE)

    def _marks(self, node: Node, sheet: Sheet) -> Iterator[Mark]:
        children = self._children[node.path]
        for elder, child in zip([None, *children], children, strict=False):
            cut_here = bool(elder and elder.call and not child.call)
            if child.path in sheet.cuts:
                if child.call or cut_here:
                    yield Mark(child.path, True, self._no_cut(node, child) if child.call else "")
                    break
            elif cut_here and self._has_gone_past(node, child, sheet):
                yield Mark(child.path, True, self._missed_cut(node, child))
            if not sheet.cut_over(child.path):
                yield from self._marks(child, sheet)
        if given := sheet.values.get(node.path):
            yield Mark(node.path, False, self._wrong_value(node, given))

    def _has_gone_past(self, node: Node, child: Node, sheet: Sheet) -> bool:
        """A cut that the student has not come to yet is not a missed one."""
        later = any(path >= child.path for path in (*sheet.values, *sheet.cuts))
        return later or any(above.path in sheet.values for above in node.lineage)

    # Explanations

    def _name(self, node: Node) -> str:
        return self._demo.name_at(node.path)

    def _move(self, node: Node, child: Node) -> str:
        return self._demo.move_name(node.position, child.path[-1])

    def _no_cut(self, node: Node, child: Node) -> str:
        start = f"No cut before {self._name(child)}"
        window = self._tree.window(node, child.first - 1)
        if window is None:
            return f"{start}: plain minimax searches every child."
        if child.path[-1] == 1:
            return f"{start}: a node that is reached always searches its first child."
        alpha, beta = map(written, window)
        if inf in map(abs, window):
            return f"{start}: α = {alpha} and β = {beta}, so nothing found so far can rule it out."
        return f"{start}: α = {alpha} is still below β = {beta}, so it could change the choice."

    def _missed_cut(self, node: Node, child: Node) -> str:
        window = self._tree.window(node, node.first)
        assert window
        alpha, beta = window
        elsewhere = -beta if self._negamax else beta if node.is_alices else alpha
        after = self._move(node, self._children[node.path][child.path[-1] - 2])
        return (
            f"A cut is missing at {self._name(node)}: after {after} it is "
            f"{self._tree.value(node, self._end)}, and {self._demo.players[node.is_alices]} "
            f"already has {written(elsewhere)} elsewhere, so {self._move(node, child)} is skipped."
        )

    def _wrong_value(self, node: Node, given: Value) -> str:
        name, model = self._name(node), self._tree.value(node, self._end)
        if model is None:
            return f"The search never reaches {name}, so it gets no value."
        if (given.number, given.relation) == (model.number, model.relation):
            return ""
        if given.number == model.number:
            return self._wrong_relation(node, given, model)
        if model.relation and given.number == self._demo.true_value(node).number:
            return f"{given} at {name} uses a pruned leaf: the search learns only {model}."
        mover, best = self._demo.players[not node.is_alices], written(-model.number)
        among = "searched child" if model.relation else "child"
        if self._negamax:
            rule = f"its largest {among} is {best}, and the sign turns"
        else:
            extreme = "largest" if node.is_alices else "smallest"
            rule = f"{mover} moves there and takes the {extreme} {among}"
        return f"The value of {name} is {model}, not {given}: {rule}."

    def _wrong_relation(self, node: Node, given: Value, model: Value) -> str:
        name = self._name(node)
        if not model.relation:
            return f"Write {model} at {name}, not {given}: no skipped leaf could change it."
        way = "lower" if model.relation == "≤" else "higher"
        cut = "a cut further down" if self._children[node.path][-1].call else "a cut"
        return (
            f"Write {model} at {name}, not {given}: after {cut} only a bound is known, "
            f"and a skipped leaf could make it {way}."
        )
