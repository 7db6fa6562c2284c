"""The three-state search in words."""

from typing import TYPE_CHECKING

from recursion_core.graphs.demos.picture import cycle_in_words
from recursion_core.graphs.demos.search_history import SearchHistory, edge_of, node_of
from recursion_core.tracing.demo import Caption, Tone
from recursion_core.tracing.sites import Event
from recursion_core.tracing.trace import NEVER, Snapshot

if TYPE_CHECKING:
    from recursion_core.graphs.demos.order_demo import OrderDemo

NAMES = {"undead": ("alive", "undead", "dead"), "colours": ("white", "grey", "black")}
_MOST_FORKS = 3  # More would not fit in a caption.


class Narrator:
    def __init__(self, demo: "OrderDemo", history: SearchHistory) -> None:
        self._demo, self._history = demo, history
        self._alive, self._undead, self._dead = demo.state_names

    def caption(self, now: Snapshot) -> Caption:
        if now.call.function != "visit":
            if now.event is Event.CALL:
                return Caption(f"Every node starts {self._alive}: the search has not seen it yet.")
            return Caption("Every wanted node has finished, so the order is returned.", Tone.DONE)
        node, edge = node_of(now.call), edge_of(now.call)
        name = self._demo.called(node)
        needer = self._demo.called(edge[0]) if edge else ""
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
        during = self._demo.states[0]
        if during == self._undead:
            return f"{name} becomes {during}: it is on the stack until its needs are met."
        if during == self._dead:
            return f"{name} is marked {during} at once, before its needs are met."
        return f"{name} stays {during}: nothing records that it is on the stack."

    def _meeting(self, name: str, alarm: int) -> str:
        if self._history.ring(alarm):
            return (
                f"{name} is {self._undead}, still on the stack, so {self.alarm(alarm)} is a cycle."
            )
        return (
            f"{name} has finished but is still marked {self._undead}, so it is taken for a cycle."
        )

    def _finishing(self, node: str) -> str:
        name, needs = self._demo.called(node), self._demo.searched.needs[node]
        had = "has no needs left to visit" if needs else "needs nothing"
        after = self._demo.states[1]
        if after == self._dead:
            return f"{name} {had}, so it is {after} and joins the order."
        return f"{name} {had}, so it joins the order, but it stays {after}."

    def alarm(self, number: int) -> str:
        if ring := self._history.ring(number):
            return cycle_in_words(self._demo.graph, *ring)
        return "False alarm: " + " → ".join(map(self._demo.called, self._history.alarms[number]))

    def ask_next(self, node: str, step: int) -> str:
        """The drawing does not show the order of needs, so it is given wherever it decides."""
        demo, history = self._demo, self._history

        def is_new(node: str) -> bool:
            return history.entered.get(node, NEVER) > step

        forks = []
        while is_new(node) and node in history.came_from:
            node = history.came_from[node]
            needs = list(filter(is_new, demo.searched.needs[node]))
            if len(needs) > 1:
                forks.append(f"{demo.called(node)} visits {demo.all_called(needs, 3)}")
        start = f" A new search starts at {demo.called(node)}." if is_new(node) else ""
        order = f" In order, {'; '.join(forks[::-1][:_MOST_FORKS])}." if forks else ""
        return f"Which node finishes next?{start}{order}"

    def why_next(self, node: str) -> str:
        demo, finished = self._demo, self._history.finished
        name, needs = demo.called(node), demo.searched.needs[node]
        if not needs:
            return f"{name} finishes next: the search goes down to it, and it needs nothing."
        step = finished[node]
        if waiting := [need for need in needs if self._history.on_stack(need, step - 1)]:
            other = demo.called(waiting[0])
            return f"{name} finishes next: it cannot wait for {other}, which is on the stack."
        verb = "has" if len(needs) == 1 else "have"
        met = demo.all_called(needs, 4)
        return f"{name} finishes next: it needs only {met}, which {verb} finished by then."
