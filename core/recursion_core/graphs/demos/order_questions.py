"""What Predict asks during the three-state search."""

from collections.abc import Container, Iterable, Iterator, Sequence
from heapq import merge
from itertools import islice, pairwise

from recursion_core.graphs.demos.order_words import Search
from recursion_core.graphs.demos.search_history import SearchHistory, edge_of, node_of
from recursion_core.graphs.model.graph import Edge
from recursion_core.progress import Progress, paced
from recursion_core.tracing.questions import Choice, Question, multiple_choice
from recursion_core.tracing.trace import NEVER, Snapshot, Trace

YES, NO = Choice("Yes"), Choice("No")

_MOST_FORKS = 3  # More would not fit in a caption.
_MOST_ON_A_BUTTON = 5  # Nodes.
_LONGEST_BUTTON = 36  # Characters.
_LEAST_HARMLESS_EDGES = 2


class Questioner:
    def __init__(
        self,
        search: Search,
        history: SearchHistory,
        names: Sequence[str],
        trace: Trace,
        progress: Progress,
    ) -> None:
        self._search, self._history, self._trace = search, history, trace
        _, self._undead, self._dead = names
        # The calls whose edges are asked about. With two states, the colours would mislead.
        self._calls = set() if search.is_broken else set(self._telling_calls(progress))

    def _telling_calls(self, progress: Progress) -> Iterator[int]:
        """Each that meets the stack, and as many that meet a node which was only seen before."""
        trace, alarms = self._trace, self._trace.steps("cycle")
        yield from (step - 1 for step in paced(alarms, progress))
        skips = ((step, edge_of(trace[step].call)) for step in paced(trace.steps("skip"), progress))
        # An edge to a finished node can still lie on a cycle, and then No would be half true.
        harmless = (
            step - 1 for step, edge in skips if edge and not self._search.truth.on_cycle(edge)
        )
        yield from islice(harmless, max(len(alarms), _LEAST_HARMLESS_EDGES))

    def steps(self) -> Iterable[int]:
        """On entering the first node, when a finished one returns, and around telling edges."""
        trace = self._trace
        returns = (step + 1 for step in trace.steps("finish")[:-1])
        around = (step for call in sorted(self._calls) for step in (call - 1, call))
        return merge(trace.steps("enter")[:1], returns, around)

    def question(self, now: Snapshot, drawn: Container[str]) -> Question | None:
        if now.index + 1 in self._calls:
            return self._closes_a_cycle(self._trace[now.index + 1])
        if now.index in self._calls:
            return self._on_the_cycle(now)
        return self._finishes_next(now, drawn)

    # Cycles

    def _closes_a_cycle(self, call: Snapshot) -> Question:
        needer, name = map(self._search.called, _edge(call))
        prompt = f"Next, {needer} needs {name}. Does this edge close a cycle?"
        if self._history.on_stack(node_of(call.call), call.index):
            why = f"It does: {name} is {self._undead}, so it is still on the stack."
            # The step after would show the cycle, which is the next question.
            return Question(prompt, (YES, NO), YES, why, call.index)
        why = f"It does not: {name} was seen before, but it is {self._dead} and off the stack."
        return Question(prompt, (YES, NO), NO, why, call.index + 1)

    def _on_the_cycle(self, now: Snapshot) -> Question | None:
        search, history = self._search, self._history
        top, start = _edge(now)
        stack = self._stack_under(top, _MOST_ON_A_BUTTON + 1)
        if start not in stack:
            return None
        before, ring = stack[: stack.index(start)], stack[stack.index(start) :]
        needs = (need for node in ring for need in search.graph.needs[node])
        finished = list(islice((n for n in needs if history.finished.get(n, NEVER) < now.index), 1))
        mistakes = (
            stack[-_MOST_ON_A_BUTTON:],  # The nodes that only lead to it too.
            [start, top][: len(ring)],  # Only the ends of the edge.
            ring + finished,  # All that was visited on the way.
            ring[1:],  # Without the node that is met again.
        )
        answer, *wrong = (
            Choice(", ".join(map(search.called, nodes)))
            for nodes in (ring, *(m for m in mistakes if m and not self._is_a_cycle(m)))
        )
        if len(ring) > _MOST_ON_A_BUTTON or len(answer.label) > _LONGEST_BUTTON:
            return None
        why = f"The cycle is the stack from {search.called(start)} up: {answer.label}"
        why += f"; {search.called(before[-1])} only leads to it." if before else "."
        short = (choice for choice in wrong if len(choice.label) <= 1.5 * _LONGEST_BUTTON)
        prompt = "The stack holds a cycle. Which nodes are on it?"
        return multiple_choice(prompt, answer, short, why, now.index + 1, most=3)

    def _is_a_cycle(self, nodes: Sequence[str]) -> bool:
        return all(b in self._search.graph.needs[a] for a, b in pairwise([*nodes, nodes[0]]))

    def _stack_under(self, node: str, most: int) -> list[str]:
        """The last few nodes of the path to a node, the oldest first."""
        stack, came_from = [node], self._history.came_from
        while stack[0] in came_from and len(stack) < most:
            stack.insert(0, came_from[stack[0]])
        return stack

    # The order

    def _finishes_next(self, now: Snapshot, drawn: Container[str]) -> Question | None:
        history, done = self._history, now.count("finish")
        if done == len(history.order):
            return None
        node = history.order[done]
        revealed_at = history.finished[node]
        if not self._calls.isdisjoint(range(now.index, revealed_at)):
            return None  # Its answer would jump over a question about a cycle.
        path = [node]
        while self._is_new(path[0], now) and path[0] in history.came_from and path[0] in drawn:
            path.insert(0, history.came_from[path[0]])
        if path[0] not in drawn:
            return None
        wrong = (
            other
            for other in self._mistaken_for(path)
            if other in drawn and history.finished.get(other, NEVER) > now.index
        )
        answer, *others = (Choice(self._search.called(n), ("node", n)) for n in (node, *wrong))
        return multiple_choice(
            self._ask_next(path, now), answer, others, self._why_next(node), revealed_at
        )

    def _mistaken_for(self, path: Sequence[str]) -> Iterator[str]:
        """`path` leads from where the search is to the node that finishes next."""
        needs, stack = self._search.graph.needs, self._stack_under(path[0], _MOST_ON_A_BUTTON)
        yield from path[-2:-1]  # A node finishes before its needs.
        for node in reversed(path[:-1]):
            yield from reversed(needs[node])  # Breadth first, or the last need first.
        yield stack[0]  # The first to begin is the first to finish.
        for node in reversed(stack):
            yield node
            yield from needs[node]  # The search moves on before this one finishes.
        place = self._history.place(path[-1])
        yield from self._history.order[place : place + 3]

    def _is_new(self, node: str, now: Snapshot) -> bool:
        return self._history.entered.get(node, NEVER) > now.index

    def _ask_next(self, path: Sequence[str], now: Snapshot) -> str:
        """The drawing does not show the order of needs, so it is given wherever it decides."""
        search, forks = self._search, []
        for node in path[:-1]:
            needs = [need for need in search.graph.needs[node] if self._is_new(need, now)]
            if len(needs) > 1:
                forks.append(f"{search.called(node)} visits {search.all_called(needs, 3)}")
        is_new = self._is_new(path[0], now)
        start = f" A new search starts at {search.called(path[0])}." if is_new else ""
        order = f" In order, {'; '.join(forks[:_MOST_FORKS])}." if forks else ""
        return f"Which node finishes next?{start}{order}"

    def _why_next(self, node: str) -> str:
        search, finished = self._search, self._history.finished
        name, needs = search.called(node), search.graph.needs[node]
        if not needs:
            return f"{name} finishes next: the search goes down to it, and it needs nothing."
        step = finished[node]
        if waiting := [need for need in needs if self._history.on_stack(need, step - 1)]:
            other = search.called(waiting[0])
            return f"{name} finishes next: it cannot wait for {other}, which is on the stack."
        verb = "has" if len(needs) == 1 else "have"
        met = search.all_called(needs, 4)
        return f"{name} finishes next: it needs only {met}, which {verb} finished by then."


def _edge(call: Snapshot) -> Edge:
    edge = edge_of(call.call)
    assert edge
    return edge
