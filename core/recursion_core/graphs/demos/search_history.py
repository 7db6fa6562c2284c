"""When each thing happened in a recorded three-state search, so that any step is quick to draw."""

from bisect import bisect_right
from collections.abc import Sequence

from recursion_core.graphs.model.graph import Edge
from recursion_core.progress import Progress, paced
from recursion_core.tracing.trace import NEVER, Call, Snapshot, Trace

_TAIL = 9  # Enough of a cycle to spell it out.


def node_of(call: Call) -> str:
    node: str = call.arguments["node"]
    return node


def edge_of(call: Call) -> Edge | None:
    """The edge that a visit follows. The first visit of each search follows none."""
    parent = call.parent
    return (node_of(parent), node_of(call)) if parent and parent.function == "visit" else None


class SearchHistory:
    def __init__(self, trace: Trace, progress: Progress) -> None:
        self.entered: dict[str, int] = {}
        self.finished: dict[str, int] = {}
        self.order: list[str] = []
        self.came_from: dict[str, str] = {}
        self.alarms: list[Edge] = []  # The edges on which a cycle was reported.
        self.marked_nodes: dict[str, int] = {}  # When each was first seen to be on a cycle.
        self.marked_edges: dict[Edge, int] = {}
        self._trace = trace
        self._alarm_steps = trace.steps("cycle")
        # The stack, less the nodes already marked: so each is marked once, in linear time.
        self._unmarked: list[str] = []
        self._progress = progress
        handlers = {"enter": self._enter, "finish": self._finish, "cycle": self._alarm}
        self._stack: list[str] = []
        for step in paced(trace.steps_where(lambda site: site.kind in handlers), progress):
            now = trace[step]
            handlers[now.kind](now)

    def on_stack(self, node: str, step: int) -> bool:
        return self.entered.get(node, NEVER) <= step < self.finished.get(node, NEVER)

    def place(self, node: str) -> int:
        """In the order, from 1."""
        return self._trace[self.finished[node]].count("finish")

    def alarms_by(self, step: int) -> int:
        return bisect_right(self._alarm_steps, step)

    def ring(self, alarm: int) -> tuple[Sequence[str], int] | None:
        """The stack from the node met again, perhaps abridged, and its length. None if false."""
        node, start = self.alarms[alarm]
        if not self.on_stack(start, self._alarm_steps[alarm]):
            return None
        return self.ring_from((node, start))

    def ring_from(self, edge: Edge) -> tuple[Sequence[str], int]:
        """The same, for an edge that leads back into the stack."""
        node, start = edge
        length = self.depth(node) - self.depth(start) + 1
        tail = [start]
        while node != start and len(tail) < _TAIL:
            tail.append(node)
            node = self.came_from[node]
        return [start, *reversed(tail)], length

    def depth(self, node: str) -> int:
        return self._trace[self.entered[node]].call.depth

    def _enter(self, now: Snapshot) -> None:
        node = node_of(now.call)
        if node not in self.entered:
            self.entered[node] = now.index
            self._unmarked.append(node)
            if self._stack:
                self.came_from[node] = self._stack[-1]
        self._stack.append(node)

    def _finish(self, now: Snapshot) -> None:
        node = self._stack.pop()
        self.finished[node] = now.index
        self.order.append(node)
        if self._unmarked and self._unmarked[-1] == node:
            self._unmarked.pop()

    def _alarm(self, now: Snapshot) -> None:
        node, step = node_of(now.call), now.index
        edge = self._stack[-1], node
        self.alarms.append(edge)
        self.marked_edges[edge] = step
        if self.on_stack(node, step):
            self.marked_nodes.setdefault(node, step)
            while self._unmarked and self.entered[self._unmarked[-1]] > self.entered[node]:
                member = self._unmarked.pop()
                self.marked_nodes.setdefault(member, step)
                self.marked_edges[self.came_from[member], member] = step
                if not len(self.marked_nodes) % 1000:
                    self._progress.check()
