"""The three-state search in words: its captions, its questions and its verdict."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from recursion_core.graphs.demos.picture import cycle_in_words, name_of, names_of
from recursion_core.graphs.demos.search_history import SearchHistory, edge_of, node_of
from recursion_core.graphs.model.cycles import Analysis
from recursion_core.graphs.model.graph import Graph
from recursion_core.graphs.model.queries import check_order
from recursion_core.progress import Progress, paced
from recursion_core.tracing.demo import Caption, Tone
from recursion_core.tracing.sites import Event
from recursion_core.tracing.trace import Snapshot
from recursion_core.words import counted

NAMES = {"undead": ("alive", "undead", "dead"), "colours": ("white", "grey", "black")}


class Search(Struct, frozen=True):
    """What is searched, and the truth about it."""

    graph: Graph  # What the search can reach.
    truth: Analysis
    is_partial: bool  # Only chosen nodes are loaded.
    is_broken: bool  # It runs with a mistake.
    of_imports: bool

    def called(self, node: str) -> str:
        return name_of(self.graph, node)

    def all_called(self, nodes: Sequence[str], most: int) -> str:
        return names_of(self.graph, nodes, most)


class Narrator:
    def __init__(
        self, search: Search, history: SearchHistory, names: Sequence[str], states: Sequence[str]
    ) -> None:
        """`states` are those of the three `names` that a node has on the stack and afterwards."""
        self._search, self._history = search, history
        self._alive, self._undead, self._dead = names
        self._during, self._after = states

    def caption(self, now: Snapshot) -> Caption:
        if now.call.function != "visit":
            if now.event is Event.CALL:
                return Caption(f"Every node starts {self._alive}: the search has not seen it yet.")
            return Caption("Every wanted node has finished, so the order is returned.", Tone.DONE)
        node, edge = node_of(now.call), edge_of(now.call)
        name = self._search.called(node)
        needer = self._search.called(edge[0]) if edge else ""
        match now.kind:
            case "call" if edge:
                return Caption(f"{needer} needs {name}, so visit {name}.", Tone.LOOKING)
            case "call":
                return Caption(
                    f"{name} is still {self._alive}, so a search starts there.", Tone.LOOKING
                )
            case "enter":
                return Caption(self._entering(name))
            case "skip" if self._history.on_stack(node, now.index):
                text = (
                    f"{name} is marked {self._dead}, though still on the stack: a cycle is missed."
                )
                return Caption(text, Tone.CONFLICT)
            case "skip":
                return Caption(f"{name} is already {self._dead}, so return at once.", Tone.FINISHED)
            case "cycle":
                return Caption(self._meeting(name, now.count("cycle") - 1), Tone.CONFLICT)
            case "carry_on":
                return Caption(f"The cycle is noted, and the search returns to {needer}.")
            case "finish":
                return Caption(self._finishing(node), Tone.DONE)
        if edge:
            return Caption(f"The visit to {name} returns to {needer}.")
        return Caption(f"The search from {name} is over.")

    def _entering(self, name: str) -> str:
        if self._during == self._undead:
            return f"{name} becomes {self._during}: it is on the stack until its needs are met."
        if self._during == self._dead:
            return f"{name} is marked {self._during} at once, before its needs are met."
        return f"{name} stays {self._during}: nothing records that it is on the stack."

    def _meeting(self, name: str, alarm: int) -> str:
        if self._history.ring(alarm):
            return (
                f"{name} is {self._undead}, still on the stack, so {self.alarm(alarm)} is a cycle."
            )
        return (
            f"{name} has finished but is still marked {self._undead}, so it is taken for a cycle."
        )

    def _finishing(self, node: str) -> str:
        name, needs = self._search.called(node), self._search.graph.needs[node]
        had = "has no needs left to visit" if needs else "needs nothing"
        if self._after == self._dead:
            return f"{name} {had}, so it is {self._after} and joins the order."
        return f"{name} {had}, so it joins the order, but it stays {self._after}."

    def alarm(self, number: int) -> str:
        if ring := self._history.ring(number):
            return cycle_in_words(self._search.graph, *ring)
        return "False alarm: " + " → ".join(map(self._search.called, self._history.alarms[number]))


def judge(
    search: Search, result: Any, history: SearchHistory | None, progress: Progress
) -> Caption:
    """Judged without the search: by the strong groups, and by checking each edge.

    A run that was not recorded has no `history`.
    """
    order, alarms = result
    truth = search.truth.cycles
    if truth and not alarms:
        ring = cycle_in_words(search.graph, truth[0].path)
        return Caption(f"Wrong: no cycle was reported, but {ring} is one.", Tone.CONFLICT)
    if alarms and not truth:
        name = search.called(alarms[0])
        text = f"Wrong: a cycle was reported, but there is none: {name} is only reached twice."
        return Caption(text, Tone.CONFLICT)
    if truth and search.is_broken and history:
        return _judge_alarms(search, history, progress)
    if truth:
        return Caption(_about_cycles(search, history, progress), Tone.CONFLICT)
    checked = check_order(search.graph, order, progress)
    if not checked.correct:
        return Caption(f"Wrong: {checked.sentence}", Tone.CONFLICT)
    if search.is_broken:
        return Caption(
            "The order is right, but only because this graph hides the mistake.", Tone.DONE
        )
    if search.is_partial:
        return Caption(f"Load {search.all_called(order, 8)}, in that order.", Tone.DONE)
    nodes = counted(len(order), "node")
    text = f"No cycle: the order holds {nodes}, each after all that it needs."
    return Caption(text, Tone.DONE)


def _judge_alarms(search: Search, history: SearchHistory, progress: Progress) -> Caption:
    if false := sum(not search.truth.on_cycle(edge) for edge in paced(history.alarms, progress)):
        text = f"Wrong: beside the real cycles, it raised {counted(false, 'false alarm')}."
        return Caption(text, Tone.CONFLICT)
    text = "The cycles reported are real, but only because this graph hides the mistake."
    return Caption(text, Tone.DONE)


def _about_cycles(search: Search, history: SearchHistory | None, progress: Progress) -> str:
    on_cycles = search.truth.cycle_of
    members = search.all_called(list(on_cycles), 6)
    if len(search.truth.cycles) > 1:
        text = f"{members} are on cycles"
    else:
        verb = "needs itself" if len(on_cycles) == 1 else "need each other"
        text = f"{members} {verb}"
    if search.of_imports:
        return f"No order fits every import, because {text}. The program may still run."
    text = f"No order can work, because {text}"
    marked = history.marked_nodes if history else on_cycles
    if unseen := [node for node in paced(on_cycles, progress) if node not in marked]:
        return f"{text}; the stack alone did not show {search.all_called(unseen, 3)}."
    return text + "."
