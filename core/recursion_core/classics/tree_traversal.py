"""Walking a binary tree, in words."""

from collections.abc import Iterable
from enum import StrEnum
from itertools import chain
from typing import Any, ClassVar

from recursion_core.classics.algorithms.traversals import inorder, postorder, preorder
from recursion_core.classics.binary_tree import Node, read_tree
from recursion_core.classics.classic import Classic, Picked, Typed
from recursion_core.progress import Progress
from recursion_core.tracing import (
    Algorithm,
    Call,
    Caption,
    Choice,
    Counts,
    Mistake,
    Options,
    Question,
    Snapshot,
    Tone,
    Trace,
    Traced,
    multiple_choice,
)
from recursion_core.words import counted, listed, shortened


class Order(StrEnum):
    PRE = "pre-order"
    IN = "in-order"
    POST = "post-order"


_WALKS = {Order.PRE: preorder, Order.IN: inorder, Order.POST: postorder}
_WHEN = {
    Order.PRE: "before both its subtrees",
    Order.IN: "between its left subtree and its right",
    Order.POST: "after both its subtrees",
}


class TraversalOptions(Options, frozen=True):
    tree: str = "F(B(A, D(C, E)), G(_, I(H, _)))"
    order: Order = Order.PRE


class TreeTraversalDemo(Classic[TraversalOptions]):
    name = "tree-traversal"
    asks_about_input = True
    options_type = TraversalOptions
    topic = "Binary tree"
    milestone_kinds = ("visit",)
    inputs = (
        Typed("tree", "A tree such as A(B, C(_, D)), or items for a search tree", from_file=True),
        Picked("order", {order: order.capitalize() for order in Order}),
    )
    examples: ClassVar = {
        "Nine letters, in pre-order": {},
        "An expression: pre-order is prefix notation": {"tree": "×(+(1, 2), −(7, 4))"},
        "A search tree: in-order sorts": {"tree": "50 30 70 20 40 60 80", "order": Order.IN},
        "A tree that is a list": {"tree": "A(_, B(_, C(_, D)))"},
    }

    def prepare(self, progress: Progress) -> None:
        self.root, self.note = read_tree(self.options.tree, progress)
        self._walk = _WALKS[self.options.order]
        self.title = f"{self.options.order.capitalize()} traversal"
        self.algorithm = Algorithm((self._walk,), shared=("out",))
        self.mistakes = (
            Mistake(
                "no-right",
                "Right subtree forgotten",
                f"{self._walk.__name__}(node.right, out)",
                "# The right subtree is forgotten.",
            ),
            Mistake(
                "no-base-case",
                "No base case",
                "if node is None:\n        return  # step: empty",
                "# The base case is missing.",
            ),
        )
        self.nodes = _in_order(self.root, self.options.order)

    def run(self, traced: Traced) -> list[str]:
        out: list[str] = []
        traced(self._walk)(self.root, out)
        return out

    def study(self, trace: Trace, progress: Progress) -> None:
        super().study(trace, progress)
        self.visits: list[Node] = [trace[s].call.arguments["node"] for s in trace.steps("visit")]
        self._walks = [_by_levels(self.root), *(_in_order(self.root, order) for order in Order)]

    def introduction(self) -> str:
        when = _WHEN[self.options.order]
        return f"{self.title} of {counted(len(self.nodes), 'node')}: visit each node {when}."

    def caption(self, now: Snapshot) -> Caption:
        node, parent = now["node"], now.call.parent
        name = shortened(node.label) if node else "empty"
        if now.kind == "call" and parent is None:
            return Caption(f"Start at the root, {name}.")
        if now.kind == "call" and parent:
            side = "left" if now.call.index == parent.index + 1 else "right"
            where = f"to {name}" if node else "where there is no node"
            return Caption(f"Go {side} from {self.call_label(parent)}, {where}.")
        if now.kind == "empty":
            return Caption("Base case: an empty tree has nothing to visit.", Tone.FINISHED)
        if now.kind == "visit":
            return Caption(f"Visit {name}, {_WHEN[self.options.order]}.", Tone.LOOKING)
        back = f"back to {self.call_label(parent)}" if parent else "the walk is over"
        return Caption(f"The call on {name} returns: {back}.", Tone.DONE)

    def verdict(self, result: list[str]) -> Caption:
        if result != [node.label for node in self.nodes]:
            missed = len(self.nodes) - len(result)
            text = f"Wrong: {missed:,} of the {len(self.nodes):,} nodes went unvisited."
            return Caption(text, Tone.CONFLICT)
        names = listed([shortened(label, 8) for label in result], most=10)
        return self.passed(f"In {self.options.order}: {names}.", "Give a node a right child.")

    def counters(self, counts: Counts) -> list[str]:
        return [counted(counts.count("visit"), "visit"), *super().counters(counts)]

    def show(self, name: str, value: Any) -> str | None:
        return shortened(value.label, 16) if isinstance(value, Node) else super().show(name, value)

    def call_label(self, call: Call) -> str:
        return self.show("node", call.arguments["node"]) or ""

    def question_steps(self, trace: Trace) -> Iterable[int]:
        """Straight after each visit, before the walk moves on and gives the next away."""
        return [0, *trace.steps("visit")][:-1]

    def question(self, now: Snapshot) -> Question | None:
        done = now.count("visit")
        visited = set(self.visits[:done])
        # Where each of the other walks would go next, and then any other node.
        rivals = (next((n for n in walk if n not in visited), None) for walk in self._walks)
        others = (node for node in self._walks[0] if node not in visited)
        wrong = (_choice(node) for node in chain(rivals, others) if node)
        answer = _choice(self.visits[done])
        why = f"{answer.label} is next: a node is visited {_WHEN[self.options.order]}."
        step = now.trace.steps("visit")[done]
        return multiple_choice("Which node is visited next?", answer, wrong, why, step)


def _choice(node: Node) -> Choice:
    return Choice(shortened(node.label), spot=node)


def _by_levels(root: Node) -> list[Node]:
    nodes = [root]
    for node in nodes:
        nodes += filter(None, (node.left, node.right))
    return nodes


def _in_order(root: Node, order: Order) -> list[Node]:
    """The same walk without recursion, to check it by."""
    nodes, waiting = [], [(root, False)]
    while waiting:
        node, due = waiting.pop()
        if due:
            nodes.append(node)
            continue
        parts = [(node.left, False), (node.right, False)]
        parts.insert(list(Order).index(order), (node, True))
        waiting += [(part, due) for part, due in reversed(parts) if part]
    return nodes
