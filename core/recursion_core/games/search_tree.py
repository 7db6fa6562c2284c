"""A recorded search as a game tree: what was visited, what was cut, and what was learnt."""

from array import array
from bisect import bisect_right
from collections.abc import Callable
from itertools import islice
from math import inf
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from recursion_core.games.game import Game
from recursion_core.progress import Progress
from recursion_core.tracing import Call, Snapshot, Trace
from recursion_core.tracing.trace import NEVER

Relation = Literal["", "≤", "≥"]

_MOST_VALUES_KEPT = 1000


def written(number: float) -> str:
    """`5`, `−2.5`, `∞`."""
    digits = "∞" if abs(number) == inf else repr(abs(number)).removesuffix(".0")
    if "e" in digits:
        from decimal import Decimal  # Rarely needed, and slow to import.

        digits = f"{Decimal(digits):f}"
    return f"−{digits}" if number < 0 else digits


class Value(Struct, frozen=True):
    number: float
    relation: Relation = ""  # How the true value stands to the number, if only a bound is known.
    estimated: bool = False  # It rests on a score taken at the depth limit.
    moves: int = 0  # If it stands for a forced win or loss: the winner's moves from the root.

    def __str__(self) -> str:
        """A bound is not marked as an estimate too: three signs cannot be read."""
        if self.moves:
            beyond = {"": "", "≤": " or worse", "≥": " or better"}[self.relation]
            return f"a {'win' if self.number > 0 else 'loss'} in {self.moves}{beyond}"
        return (self.relation or "≈" * self.estimated) + written(self.number)

    @property
    def is_decided(self) -> bool:
        """Is it known who wins? A loss or better could still be anything."""
        return bool(self.moves) and self.relation != ("≤" if self.number > 0 else "≥")

    @property
    def brief(self) -> str:
        """For a node: `loses in 2`, `wins in ≤2`, `≥ loss in 2`."""
        if self.is_decided:
            sooner = "≤" * bool(self.relation and self.moves > 1)
            return f"{'wins' if self.number > 0 else 'loses'} in {sooner}{self.moves}"
        if self.moves:
            ending = "win" if self.number > 0 else "loss"
            return f"{self.relation}\N{THIN SPACE}{ending} in {self.moves}"
        return str(self)


class Node:
    """A place in the tree, searched or not. It knows its future, so compare steps before use."""

    __slots__ = ("call", "first", "is_alices", "last", "parent", "path", "position")

    def __init__(
        self, path: tuple[int, ...], position: int, parent: "Node | None", call: Call | None
    ) -> None:
        self.path = path  # The moves from the root.
        self.position, self.parent = position, parent
        self.is_alices: bool = not parent.is_alices if parent else True
        self.call = call  # None if the search never comes here.
        # The steps at which it is entered and returns. Its parent takes its value one step later.
        self.first, self.last = (call.first, call.last) if call else (NEVER, NEVER)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Node) and self.path == other.path

    def __hash__(self) -> int:
        return hash(self.path)

    @property
    def ending(self) -> str:
        """How it returns: "leaf", "recall" or "return". Empty if it never does."""
        return self.call.trace[self.last].kind if self.call and self.last != NEVER else ""

    @property
    def lineage(self) -> list["Node"]:
        """From the root down to this node."""
        return [*self.parent.lineage, self] if self.parent else [self]


class SearchTree:
    """Values are given in the search's own notation."""

    def __init__(
        self,
        game: Game,
        depth: int,
        negamax: bool,
        moves_to_win: Callable[[float], int | None],
        trace: Trace,
        progress: Progress,
    ) -> None:
        """`moves_to_win` knows the values that stand for a forced win, and are put in words."""
        self._moves_to_win = moves_to_win
        self.game, self.depth, self.trace, self._negamax = game, depth, trace, negamax
        self.root = Node((), game.start, None, Call(trace, 0))
        self.root.is_alices = game.alice_to_move(game.start)
        self.cuts = array("i")  # The steps at which at least one move is skipped.
        # For each call, the least and most that it is known to be worth to Alice when it returns.
        self._least = array("d", [-inf]) * len(trace.call_first)
        self._most = array("d", [inf]) * len(trace.call_first)
        self._estimated = bytearray(len(trace.call_first))
        # A frame asks for these many times, and the next frame for nearly the same.
        self._current = self.root
        self._values: dict[tuple[int, int], Value | None] = {}
        self._learn(progress)

    def _learn(self, progress: Progress) -> None:
        trace = self.trace
        # Most nodes are leaves, and a level's reply waits for this, so they skip the snapshots.
        for count, step in enumerate(trace.steps("leaf")):
            if not count % 1000:
                progress.check()
            index, score = trace.step_call[step], trace.value_at(step)
            self._least[index] = self._most[index] = score * self._sign(trace.call_depth[index] - 1)

        searched: dict[int, int] = {}  # The latest call on each inner position.
        for count, step in enumerate(trace.steps_where(lambda s: s.kind in ("return", "recall"))):
            if not count % 30:
                progress.check()
            now = trace[step]
            call = now.call
            index, position = call.index, call.arguments["node"]
            if now.kind == "return":
                children = call.children
                skips = len(children) < len(self.game.moves(position))
                if skips:
                    self.cuts.append(step - 1)
                known = self._fold(self.is_alices_level(call.depth - 1), children, skips)
                self._least[index], self._most[index] = known
                self._estimated[index] = any(map(self._rests_on_estimate, children))
            self._absorb(index, searched.get(position, index))
            searched[position] = index

    def _rests_on_estimate(self, call: Call) -> bool:
        if call.depth > self.depth:  # A leaf at the limit, unless the game is over there anyway.
            return bool(self.game.moves(call.arguments["node"]))
        return bool(self._estimated[call.index])

    def _absorb(self, index: int, earlier: int) -> None:
        """Add what an earlier call learnt about the same position."""
        self._least[index] = max(self._least[index], self._least[earlier])
        self._most[index] = min(self._most[index], self._most[earlier])
        self._estimated[index] |= self._estimated[earlier]

    def _fold(self, alices: bool, calls: list[Call], more: bool) -> tuple[float, float]:
        """What follows from some children's values, with `more` children that could be anything."""
        choose = max if alices else min
        least = choose([self._least[call.index] for call in calls] + [-inf] * more)
        most = choose([self._most[call.index] for call in calls] + [inf] * more)
        return least, most

    def _is_estimate(self, number: float, calls: list[Call]) -> bool:
        return not self._moves_to_win(number) and any(map(self._rests_on_estimate, calls))

    def _sign(self, moves_from_root: int) -> int:
        """Turns a value for Alice into this notation's, and back."""
        return -1 if self._negamax and self.is_alices_level(moves_from_root) else 1

    # Shape

    def is_alices_level(self, moves_from_root: int) -> bool:
        return (moves_from_root % 2 == 0) == self.root.is_alices

    def children(self, node: Node) -> list[Node]:
        """Every move within the depth limit, whether or not it is searched."""
        if len(node.path) >= self.depth:
            return []
        calls = iter(node.call.children if node.call else ())
        return [
            Node((*node.path, move), self.game.play(node.position, move), node, next(calls, None))
            for move in self.game.moves(node.position)
        ]

    def node_of(self, call: Call) -> Node:
        if call.parent is None:
            return self.root
        parent, position = self.node_of(call.parent), call.arguments["node"]
        _, caller = islice(self.trace[call.first].frames(), 2)
        return Node((*parent.path, caller.changing["move"]), position, parent, call)

    def current(self, now: Snapshot) -> Node:
        """The node under study: the root before the search starts and after it ends."""
        if not now.has_call:
            return self.root
        node = self._current
        if node.call != now.call:
            self._current = node = self.node_of(now.call)
        return node

    def taken(self, node: Node, step: int) -> list[Node]:
        """The children whose values it has taken by a step."""
        return [child for child in self.children(node) if self._is_taken(child.last, step)]

    def _is_taken(self, returned: int, step: int) -> bool:
        """The step limit can fall between a child's return and its parent's use of the value."""
        return returned < min(step, len(self.trace) - 2)

    def cut_at(self, node: Node) -> int:
        """The step at which a cut rules it out, or `NEVER`."""
        if node.call or node.parent is None:
            return NEVER
        if node.parent.call is None:
            return self.cut_at(node.parent)
        return node.parent.last - 1 if node.parent.ending == "return" else NEVER

    def cuts_by(self, step: int) -> int:
        return bisect_right(self.cuts, step)

    # Values

    def worded(self, number: float, relation: Relation = "", estimated: bool = False) -> Value:
        return Value(number, relation, estimated, self._moves_to_win(number) or 0)

    def in_question(self, now: Snapshot) -> Node | None:
        """The node whose value Predict is waiting to be told."""
        node = self.current(now)
        return node if now.asked and now.asked.revealed_at == node.last else None

    def value(self, node: Node, step: int) -> Value | None:
        """As much as the search has learnt by a step, and no more."""
        if node.call is None or node.first > step:
            return None
        if len(self._values) > _MOST_VALUES_KEPT:
            self._values = {}
        values, key = self._values, (node.call.index, min(step, node.last))
        if key not in values:
            values[key] = self._value(node, node.call, step)
        return values[key]

    def _value(self, node: Node, call: Call, step: int) -> Value | None:
        if node.last <= step:
            number, calls = call.result, [call]
            least, most = self._least[call.index], self._most[call.index]
        else:
            calls = [child for child in call.children if self._is_taken(child.last, step)]
            if not calls:
                return None
            best = self.trace[calls[-1].last + 1]["best"]
            number = -best if self._negamax else best
            more = len(calls) < len(self.game.moves(node.position))
            least, most = self._fold(node.is_alices, calls, more)
        estimated = self._is_estimate(number, calls)
        if self._sign(len(node.path)) < 0:
            least, most = -most, -least
        if least == most == number:
            return self.worded(number, "", estimated)
        if least >= number or most <= number:
            return self.worded(number, "≥" if least >= number else "≤", estimated)
        return None  # Its best so far is itself only a bound, which points the other way.

    def window(self, node: Node, step: int) -> tuple[float, float] | None:
        """Alpha and beta as they stand in its frame, if it has them."""
        if node.call is None or node.first > step or "α" not in node.call.arguments:
            return None
        updates = [call.last + 1 for call in node.call.children if self._is_taken(call.last, step)]
        frame = self.trace[max(updates, default=node.first)]
        return frame["α"], frame["β"]

    def best_child(self, node: Node, step: int) -> Node | None:
        """The first of the children that have given it its best value so far."""
        taken = self.taken(node, step)
        if not taken:
            return None
        best = self.trace[taken[-1].last + 1]["best"]
        return next(child for child in taken if child.call and child.call.result == best)

    def best_line(self, step: int) -> list[Node]:
        """From the root, the moves that both players would choose on what is known so far."""
        line = [self.root]
        while child := self.best_child(line[-1], step):
            line.append(child)
        return line


class BrokenSearchTree(SearchTree):
    """A mistake proves nothing, so values are shown as the broken code believes them."""

    def _value(self, node: Node, call: Call, step: int) -> Value | None:
        if node.last > step:
            return None
        value = self.worded(call.result, "", self._is_estimate(call.result, [call]))
        if node.ending != "return" or all(child.call for child in self.children(node)):
            return value
        return replace(value, relation="≥" if call.function == "maximin" else "≤")
