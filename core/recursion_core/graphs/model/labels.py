"""The labels that are shown: short where names start alike, and never the same for two nodes."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile
from operator import eq

from recursion_core.graphs.model.graph import Graph
from recursion_core.progress import Progress, paced

_START_OF_A_PART = re.compile(r"(?<![^./:\\])[^./:\\]")
_MOST_PARTS = 4


def with_clear_labels(graph: Graph, progress: Progress) -> Graph:
    return _without_shared_prefix(_told_apart(graph, progress), progress)


def _told_apart(graph: Graph, progress: Progress) -> Graph:
    """“impl needs impl” would say nothing, so nodes with one label show some of their names."""
    sharing: dict[str, list[str]] = defaultdict(list)
    for node, label in paced(graph.labels.items(), progress):
        sharing[label].append(node)
    labels = dict(graph.labels)
    for label, nodes in paced(sharing.items(), progress):
        namesake = label in graph.needs and label not in graph.labels
        if len(nodes) > 1 or namesake:
            labels.update(zip(nodes, _distinct(label, nodes, progress), strict=True))
    return Graph(graph.needs, labels)


def _distinct(label: str, nodes: Sequence[str], progress: Progress) -> list[str]:
    if all(node.endswith(label) for node in nodes):
        for parts in range(1, _MOST_PARTS + 1):
            tails = [_tail(node, label, parts) for node in paced(nodes, progress)]
            if len({label, *tails}) > len(nodes):
                return tails
    return [f"{label} ({node})" for node in nodes]


def _tail(name: str, label: str, parts: int) -> str:
    """`search:impl` for `:feature:search:impl`: the label, and some parts before it."""
    starts = [part.start() for part in _START_OF_A_PART.finditer(name.removesuffix(label))]
    return name[starts[-parts] :] if len(starts) >= parts else name


def _without_shared_prefix(graph: Graph, progress: Progress) -> Graph:
    """Labels `shop.cart` and `shop.db` as `cart` and `db`, when nearly all names start alike."""
    labels = map(graph.label, paced(graph.needs, progress))
    paths = [label for label in labels if "." in label or "/" in label]
    first, last = min(paths, default=""), max(paths, default="")  # These two differ soonest.
    common = first[: sum(takewhile(bool, map(eq, first, last)))]
    prefix = common[: max(common.rfind("."), common.rfind("/")) + 1]
    if len(prefix) < 5 or len(paths) < max(6, 0.8 * len(graph.needs)):
        return graph
    taken = set(map(graph.label, paced(graph.needs, progress)))
    short = {}
    for node in paced(graph.needs, progress):
        rest = graph.label(node).removeprefix(prefix)
        short[node] = rest if rest and rest not in taken else graph.label(node)
    return Graph(graph.needs, short)
