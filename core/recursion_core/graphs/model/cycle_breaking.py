"""A small set of edges whose removal breaks every cycle.

Finding the smallest is NP-hard. Each candidate here is minimal, in that no edge of it can be put
back, and the smallest candidate wins.
"""

import heapq
from collections.abc import Iterable
from itertools import islice

from recursion_core.graphs.model.cycles import Analysis, Needs, among
from recursion_core.graphs.model.graph import Edge, Graph
from recursion_core.graphs.model.queries import needers, reachable
from recursion_core.progress import Progress, paced

_ROOTS_TRIED = 16
_MOST_EDGES_TO_REFINE = 3000  # Refining is quadratic, so a larger group gets one plain search.


def edges_to_cut(graph: Graph, analysis: Analysis, progress: Progress | None = None) -> list[Edge]:
    progress = progress or Progress()
    cut: list[Edge] = []
    for group in paced(analysis.cycles, progress):
        needs = among(graph.needs, group.members, progress)
        best = back_edges(needs, group.members, progress)
        if len(best) > 1 and sum(map(len, needs.values())) <= _MOST_EDGES_TO_REFINE:
            others = [
                back_edges(needs, [root], progress) for root in islice(needs, 1, _ROOTS_TRIED)
            ]
            best = min(best, *others, _greedy_cut(needs, progress), key=len)
        cut += best
    return cut


def without(graph: Graph, edges: Iterable[Edge]) -> Graph:
    needs = dict(graph.needs)
    gone = set(edges)
    for needer in {needer for needer, _ in gone}:
        needs[needer] = tuple(name for name in needs[needer] if (needer, name) not in gone)
    return Graph(needs, graph.labels)


def back_edges(needs: Needs, roots: Iterable[str], progress: Progress) -> list[Edge]:
    """Edges to a node on the search's stack. Each closes a cycle with edges that stay."""
    found: list[Edge] = []
    on_stack: dict[str, bool] = {}
    stack = [("", iter(roots))]  # The bottom frame stands for no node; it hands out the roots.
    steps = 0
    while stack:
        steps += 1
        if not steps % 1000:
            progress.check()
        node, rest = stack[-1]
        for needed in rest:
            if needed not in on_stack:
                on_stack[needed] = True
                stack.append((needed, iter(needs[needed])))
                break
            if on_stack[needed]:
                found.append((node, needed))
        else:
            on_stack[stack.pop()[0]] = False
    return found


def _greedy_cut(needs: dict[str, tuple[str, ...]], progress: Progress) -> list[Edge]:
    """Cuts the edges that point backwards in a good line-up, then puts back all that it can."""
    place = _line_up(needs, progress)
    kept = {a: [b for b in names if place[a] < place[b]] for a, names in needs.items()}
    cut = []
    for needer, needed in Graph(needs).edges():
        if place[needer] >= place[needed]:
            progress.check()
            if needer in reachable(kept, [needed], progress):
                cut.append((needer, needed))
            else:
                kept[needer].append(needed)
    return cut


def _line_up(needs: dict[str, tuple[str, ...]], progress: Progress) -> dict[str, int]:
    """Eades, Lin and Smyth's rule: sinks go last; sources and then the neediest go first."""
    users = needers(Graph(needs), progress)
    out = {node: len(names) for node, names in needs.items()}
    into = {node: len(names) for node, names in users.items()}

    def urgency(node: str) -> tuple[bool, int, str]:
        return bool(out[node] and into[node]), into[node] - out[node], node

    heap = sorted(map(urgency, needs))
    place: dict[str, int] = {}
    while heap:
        entry = heapq.heappop(heap)
        node = entry[2]
        if node in place or entry != urgency(node):
            continue
        progress.check()
        place[node] = len(place) if out[node] else 2 * len(needs) - len(place)
        for degree, others in ((into, needs[node]), (out, users[node])):
            for other in others:
                degree[other] -= 1
                heapq.heappush(heap, urgency(other))
    return place
