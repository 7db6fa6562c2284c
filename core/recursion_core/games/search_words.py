"""A search in words: a sentence for each step, and Predict's questions."""

from math import inf
from typing import Protocol

from msgspec.structs import replace

from recursion_core.games.search import SearchOptions
from recursion_core.games.search_tree import Node, SearchTree, Value
from recursion_core.tracing import (
    Caption,
    Choice,
    Event,
    Mistake,
    Question,
    Snapshot,
    Tone,
    multiple_choice,
)
from recursion_core.words import counted

_CUT, _GO_ON = Choice("Yes, cut it"), Choice("No, search on")
UNNAMED = "this position"


def _sentence(text: str) -> str:
    """Start with a capital, unless the first word is a one-letter name."""
    return text[0].upper() + text[1:] if text[:2].isalpha() else text


class Searched(Protocol):
    """A finished search, and its game's own words."""

    tree: SearchTree
    players: tuple[str, str]
    mistake: Mistake | None

    @property
    def options(self) -> SearchOptions: ...

    def move_name(self, position: int, move: int) -> str: ...

    def node_name(self, node: Node) -> str: ...

    def game_over(self, node: Node) -> str: ...


class Narrator:
    """Words one step."""

    def __init__(self, demo: Searched, now: Snapshot) -> None:
        self.demo, self.tree, self.now = demo, demo.tree, now
        self.negamax: bool = demo.options.negamax
        self.node = node = self.tree.current(now)
        self.name = demo.node_name(node)
        self.mover, self.waiter = demo.players if node.is_alices else demo.players[::-1]
        self.maximises = now.site.function != "minimax"

    def caption(self) -> Caption:
        match self.now.kind:
            case "call":
                return Caption(self._call())
            case "leaf":
                return Caption(self._leaf(), Tone.LOOKING)
            case "recall":
                return Caption(self._recall(), Tone.DONE)
            case "update":
                return Caption(self._update(), Tone.LOOKING)
            case "cut" if self._moves_left():
                return Caption(self._cut(), Tone.CONFLICT)
            case "cut":
                return Caption("Now α ≥ β, but that was the last move, so none is left to skip.")
        return Caption(self._return(), Tone.DONE)

    def _said(self, number: float) -> str:
        return str(self.tree.worded(number))

    def _returned(self, node: Node) -> Value:
        value = self.tree.value(node, node.last)
        assert value
        return value

    def _moves_left(self) -> int:
        taken = self.tree.taken(self.node, self.now.index)
        return len(self.tree.game.moves(self.node.position)) - len(taken)

    def _owner(self) -> str:
        """Whom this node's value is for."""
        return self.waiter if self.negamax else self.demo.players[0]

    def _call(self) -> str:
        node, extreme = self.node, "largest" if self.maximises else "smallest"
        turn = f"{self.mover} is to move, and will take the {extreme} value that comes up."
        if node.parent is None:
            return turn
        tries = f"{self.waiter} tries {self.demo.move_name(node.parent.position, node.path[-1])}."
        return f"{tries} {turn}" if node.ending in ("return", "") else tries

    def _leaf(self) -> str:
        worth = f"{self._said(self.now.value)} for {self._owner()}"
        if self._returned(self.node).estimated:
            return f"The depth limit is reached, so {self.name} gets an estimate: {worth}."
        return _sentence(f"{self.demo.game_over(self.node)}: {worth}.")

    def _recall(self) -> str:
        value = self._returned(self.node)
        enough = "bound is enough here" if value.relation else "value is remembered"
        return f"Other moves led to this position before. Its {enough}: {value}, with no search."

    def _update(self) -> str:
        now, taken = self.now, self.tree.taken(self.node, self.now.index)
        move = self.demo.move_name(self.node.position, now["move"])
        arrives = _sentence(f"{move} is worth {self._returned(taken[-1])}")
        if self.tree.best_child(self.node, now.index) != taken[-1]:
            best = self._said(now["best"]).removeprefix("a ")
            return f"{arrives}, no better for {self.mover} than the {best} so far."
        text = f"{arrives}, the best so far for {self.mover}"
        if self.tree.window(self.node, now.index) != self.tree.window(self.node, now.index - 1):
            change = "α rises" if self.maximises else "β falls"
            return f"{text}, so {change} to {self._said(now['best'])}."
        return f"{text}."

    def _cut(self) -> str:
        left = self._moves_left()
        skipped = f"{counted(left, 'move')} {'is' if left == 1 else 'are'} skipped"
        if self.demo.mistake:
            return f"Cut: {self._window()}, so α ≥ β and {skipped}."
        alpha, beta = self.now["α"], self.now["β"]
        bound = self.tree.value(self.node, self.now.index)
        if self.maximises and not self.negamax:
            return (
                f"Cut: {self.name} is worth {bound}, but {self.waiter} can already hold "
                f"{self.mover} to {self._said(beta)} elsewhere, so {skipped}."
            )
        elsewhere = self._said(-beta if self.negamax else alpha)
        return (
            f"Cut: {self.name} is worth {bound} to {self.waiter}, who already has {elsewhere} "
            f"elsewhere, so {skipped}."
        )

    def _window(self) -> str:
        return f"α = {self._said(self.now['α'])} and β = {self._said(self.now['β'])}"

    def _return(self) -> str:
        now, value = self.now, self._returned(self.node)
        best = self._said(now["best"])
        if not self.negamax:
            how = f"{self.mover} takes the {'largest' if self.maximises else 'smallest'} value"
        elif now.value == -now["best"]:
            how = f"The largest child is {best} for {self.mover}, and the sign turns"
        else:
            how = f"The largest child is {best} for {self.mover}, but the sign does not turn"
        if value.relation and self._moves_left():
            how = "After the cut only a bound is known"
        elif value.relation:
            how = "A cut further down leaves only a bound"
        return f"{how}: {self.name} returns {value} for {self._owner()}."

    # Predict

    def question(self) -> Question | None:
        """Asked as a node takes a child's value, so that its own call is on top of the stack."""
        return self._cut_question() if self._moves_left() else self._value_question()

    def _cut_question(self) -> Question | None:
        now = self.now
        if inf in (-now["α"], now["β"]):
            return None
        after = now.trace[now.index + 1]
        if after.event is Event.END:  # The step limit.
            return None
        if after.kind == "cut":
            answer, why = _CUT, Narrator(self.demo, after)._cut()
        else:
            answer = _GO_ON
            why = f"No cut: {self._window()}, so α < β and another move could still matter."
        left = _sentence(f"{self.name} has {counted(self._moves_left(), 'move')} left to try.")
        text = f"Can this branch be cut? {left}"
        return Question(text, (_CUT, _GO_ON), answer, why, after.index)

    def _value_question(self) -> Question | None:
        node = self.node
        if node.call is None or not node.ending:
            return None
        values = [child.call.result for child in self.tree.children(node) if child.call]
        # The other player's choice, the sign left as it is, and the last or first value kept.
        wrong = [max(values), min(values), values[-1], values[0]]
        if self.negamax:
            wrong = [max(values), -min(values), min(values), -values[-1]]
        question = multiple_choice(
            f"What value comes up from {self.name}?",
            Choice(self._said(node.call.result)),
            (Choice(self._said(number)) for number in wrong),
            Narrator(self.demo, self.now.trace[node.last])._return(),
            node.last,
        )
        return question and replace(question, hides=("best", "α", "β"))
