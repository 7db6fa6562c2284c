"""Graphviz, in one long-lived child process.

It holds the interpreter lock for a whole layout and cannot be interrupted, so in this process it
would freeze the window. Killing the child is how a layout is cancelled.
"""

import importlib.util
import json
import math
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Mapping
from contextlib import suppress

import recursion_core.graphs.layout.child as program
from recursion_core.children import POLL_SECONDS, Child
from recursion_core.graphs.layout.effort import rows_crossed
from recursion_core.graphs.layout.geometry import GAP_ACROSS, GAP_DOWN, Box, Layout, Size
from recursion_core.graphs.layout.packing import repacked
from recursion_core.graphs.model.graph import Edge, Graph
from recursion_core.progress import Progress

MOST_EDGES = 2000
MOST_NODES = 2000
MOST_ROWS_CROSSED = 6000  # About two seconds; three times as many take it over ten.
DEADLINE_SECONDS = 10.0

_MOST_EDGES_AT_FULL_EFFORT = 600
_MOST_ROWS_CROSSED_TO_RETRY = 1500
_LARGEST_ROOMY = 850  # In span.
_WORTH_IT = 0.9  # A less usual arrangement must shrink the span to this share.
# `pack` lays each unconnected part out by itself, and not all in one long row.
_ROOMY: dict[str, object] = {
    "nodesep": GAP_ACROSS / 72,
    "ranksep": GAP_DOWN / 72,
    "pack": GAP_ACROSS,
}
_TIGHT = _ROOMY | {"nodesep": 12 / 72, "ranksep": 24 / 72}
_SIDEWAYS = _ROOMY | {"nodesep": 9 / 72, "ranksep": 30 / 72, "rankdir": "LR"}
_LESS_EFFORT = {
    "nslimit": 0.2,
    "nslimit1": 1,
    "mclimit": 0.1,
    "remincross": "false",
    "searchsize": 10,
}
_QUICK_SECONDS = 0.06  # Finishing a layout this quick is cheaper than a new process.
_ANSWERS_KEPT = 16


class GraphvizError(Exception):
    """Graphviz gave no layout. The message says why, as the start of a sentence."""


class _Graphviz:
    """Takes one request at a time."""

    def __init__(self) -> None:
        self._turn = threading.Lock()
        self.child: Child | None = None
        # The same graph is laid out again for each question, mistake and comparison.
        self._answers: dict[bytes, bytes] = {}

    def ask(self, request: bytes, progress: Progress) -> bytes:
        while not self._turn.acquire(timeout=POLL_SECONDS):
            progress.check()
        try:
            answer = self._answers.pop(request, None) or self._exchange(request, progress)
            self._answers[request] = answer
            if len(self._answers) > _ANSWERS_KEPT:
                del self._answers[next(iter(self._answers))]
            return answer
        finally:
            self._turn.release()

    def start_early(self) -> None:
        if self._turn.acquire(blocking=False):  # Otherwise a request is seeing to it.
            with suppress(GraphvizError):  # The first request will say why.
                self._running_child()
            self._turn.release()

    def _running_child(self) -> Child:
        if not (self.child and self.child.running):
            stop_graphviz()
            self.child = _start()
        return self.child

    def _exchange(self, request: bytes, progress: Progress) -> bytes:
        child, began = self._running_child(), time.monotonic()

        def watch() -> None:
            waited = time.monotonic() - began
            if waited > _QUICK_SECONDS:
                progress.report("Laying out the graph")
            if waited > DEADLINE_SECONDS:
                raise GraphvizError(f"Graphviz took more than {DEADLINE_SECONDS:g} seconds")

        child.send(request + b"\n")
        answer = b""
        for chunk in child.output(watch):
            answer += chunk
            if answer.endswith(b"\n"):
                return answer
        raise GraphvizError("Graphviz stopped unexpectedly")


def _start() -> Child:
    if not importlib.util.find_spec("pygraphviz"):
        raise GraphvizError("Graphviz is not installed")
    try:
        return Child(program.__file__)
    except OSError as error:
        raise GraphvizError("Graphviz could not be started") from error


_graphviz = _Graphviz()


def start_graphviz() -> None:
    """Lets the child process load while this one does something else. It is never required."""
    _graphviz.start_early()


def stop_graphviz() -> None:
    """Ends the child process. The next layout starts another."""
    if _graphviz.child:
        _graphviz.child.stop()


def with_graphviz(graph: Graph, sizes: Mapping[str, Size], progress: Progress) -> Layout:
    """Roomy and top down. A drawing too large for that is packed as tightly as it will go."""
    crossed = rows_crossed(graph, progress)
    if crossed > MOST_ROWS_CROSSED:
        raise GraphvizError("The graph is too tangled for Graphviz")
    usual = repacked(graph, _ask(graph, sizes, _ROOMY, {}, progress), progress)
    slow = crossed > _MOST_ROWS_CROSSED_TO_RETRY or len(usual.routes) > _MOST_EDGES_AT_FULL_EFFORT
    if slow or usual.span <= _LARGEST_ROOMY:
        return usual
    tiers = _staggered(graph)
    down, folded, across = (
        repacked(graph, _ask(graph, sizes, way, spans, progress), progress)
        for way, spans in ((_TIGHT, {}), (_TIGHT, tiers), (_SIDEWAYS, tiers))
    )
    best = folded if folded.span < _WORTH_IT * down.span else down
    if across.span > _WORTH_IT * best.span:
        return best
    if across.bounds.width < across.bounds.height:
        # Spreading a tall picture over the whole width costs nothing and untangles its edges.
        return _ask(graph, sizes, _SIDEWAYS | {"ratio": 0.8}, tiers, progress)
    return across


def _staggered(graph: Graph) -> dict[Edge, int]:
    """How many ranks each edge to a loose end spans, so that a wide fan takes several rows."""
    degree = Counter(node for edge in graph.edges() for node in edge)
    fans: dict[str, list[Edge]] = defaultdict(list)
    for edge in graph.edges():
        for end, hub in (edge, edge[::-1]):
            if degree[end] == 1:
                fans[hub].append(edge)
    return {
        edge: 1 + place % math.ceil(len(fan) ** 0.5 / 1.5)
        for fan in fans.values()
        for place, edge in enumerate(fan)
    }


def _ask(
    graph: Graph,
    sizes: Mapping[str, Size],
    settings: Mapping[str, object],
    spans: Mapping[Edge, int],
    progress: Progress,
) -> Layout:
    edges = list(graph.edges())
    number = {node: index for index, node in enumerate(sizes)}
    request = {
        "sizes": list(sizes.values()),
        "edges": [(number[a], number[b], spans.get((a, b), 1)) for a, b in edges],
        "settings": {
            **settings,
            **(_LESS_EFFORT if len(edges) > _MOST_EDGES_AT_FULL_EFFORT else {}),
        },
        "seconds": DEADLINE_SECONDS + 1,
    }
    answer = json.loads(_graphviz.ask(json.dumps(request).encode(), progress))
    centres, curves = zip(sizes, answer["centres"], strict=True), answer["routes"]
    return Layout.of(
        {node: Box(x, y, *sizes[node]) for node, (x, y) in centres},
        {edge: tuple((x, y) for x, y in curve) for edge, curve in zip(edges, curves, strict=True)},
        progress,
    )
