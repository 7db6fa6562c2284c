"""Questions that people ask of a dependency graph. Each takes time in proportion to its size."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain, islice, zip_longest

from msgspec import Struct

from recursion_core.errors import InputError
from recursion_core.graphs.model.cycles import Analysis, Group, Needs, among, analyse
from recursion_core.graphs.model.graph import Edge, Graph
from recursion_core.progress import Progress, paced
from recursion_core.words import counted, isolated, listed, quoted

_NAMES_COMPARED = 2000
_REACH = 2


def require(graph: Graph, names: Iterable[str]) -> list[str]:
    """The nodes with these names, or failing that these labels, each once."""
    return list(
        dict.fromkeys(name if name in graph.needs else _labelled(graph, name) for name in names)
    )


def _labelled(graph: Graph, name: str) -> str:
    nodes = [node for node, label in graph.labels.items() if label == name and node in graph.needs]
    if len(nodes) == 1:
        return nodes[0]
    if nodes:
        choices = listed([quoted(node) for node in nodes], last="or")
        raise InputError(f"Several nodes are labelled {quoted(name)}, so name one: {choices}.")
    near = _nearest_name(graph, name)
    hint = "." if near is None else f"; did you mean {quoted(near)}?"
    raise InputError(f"The graph has no node called {quoted(name)}{hint}")


def _nearest_name(graph: Graph, name: str) -> str | None:
    wanted = name.casefold()
    names = {node.casefold(): node for node in graph.needs}
    if wanted in names:
        return names[wanted]
    import difflib  # Not at launch, which it would slow.

    # difflib is slow, and one slip leaves either the start or the end of a name whole.
    half = max(len(wanted) // 2, 1)
    likely = (n for n in names if n.startswith(wanted[:half]) or n.endswith(wanted[-half:]))
    close = difflib.get_close_matches(
        wanted, list(islice(chain(likely, names), _NAMES_COMPARED)), 1
    )
    return names[close[0]] if close else None


def search(graph: Graph, text: str, progress: Progress | None = None) -> list[str]:
    """The nodes whose name or label holds the text, shortest first. There is at least one."""
    text = text.strip()
    wanted = text.casefold()
    found = [
        node
        for node in paced(graph.needs, progress or Progress())
        if wanted in node.casefold() or wanted in graph.label(node).casefold()
    ]
    found.sort(key=lambda node: (text not in (node, graph.label(node)), len(graph.label(node))))
    return found or require(graph, [text])


def part(graph: Graph, nodes: Collection[str], progress: Progress | None = None) -> Graph:
    """These nodes and the edges between them, in the order written."""
    progress = progress or Progress()
    wanted = set(paced(nodes, progress))
    kept = [node for node in paced(graph.needs, progress) if node in wanted]
    labels = {node: graph.labels[node] for node in paced(kept, progress) if node in graph.labels}
    return Graph(among(graph.needs, kept, progress), labels)


def needers(graph: Graph, progress: Progress | None = None) -> dict[str, list[str]]:
    """For each node, the nodes that need it."""
    progress = progress or Progress()
    found: dict[str, list[str]] = {node: [] for node in paced(graph.needs, progress)}
    for needer, needed in paced(graph.edges(), progress):
        found[needed].append(needer)
    return found


def reachable(links: Needs, starts: Iterable[str], progress: Progress) -> set[str]:
    queue = list(dict.fromkeys(starts))
    seen = set(queue)
    for node in paced(queue, progress):
        for other in links[node]:
            if other not in seen:
                seen.add(other)
                queue.append(other)
    return seen


def only(graph: Graph, names: Iterable[str], progress: Progress | None = None) -> Graph:
    """The graph narrowed to these nodes and what they need, directly or not."""
    progress = progress or Progress()
    return part(graph, reachable(graph.needs, require(graph, names), progress), progress)


def rebuild(graph: Graph, changed: Iterable[str], progress: Progress | None = None) -> list[str]:
    """The nodes that need a changed one, directly or not, in build order."""
    progress = progress or Progress()
    nodes, users = require(graph, changed), needers(graph, progress)
    stale = reachable(users, (user for node in nodes for user in users[node]), progress)
    order = analyse(graph, progress).order
    return [node for node in paced(chain.from_iterable(order), progress) if node in stale]


def nearest_first(
    graph: Graph, names: Iterable[str], most: int, progress: Progress | None = None
) -> list[str]:
    """A neighbourhood: these nodes, then those one or two edges away, up to `most` in all."""
    found = dict.fromkeys(require(graph, names)[:most])
    for _ in range(_REACH):
        users: dict[str, list[str]] = {node: [] for node in found}
        for needer, needed in paced(graph.edges(), progress or Progress()):
            if needed in users:
                users[needed].append(needer)
        for node in users:
            # Needs and users take turns, so that a hub shows some of each.
            others = chain.from_iterable(zip_longest(graph.needs[node], users[node]))
            fresh = (other for other in others if other is not None and other not in found)
            for other in islice(fresh, most - len(found)):
                found[other] = None
    return list(found)


class Folded(Struct, frozen=True):
    """A graph without cycles, in which one node stands for each cyclic group."""

    graph: Graph
    members: Mapping[str, Group]  # Keyed by the group's node, which has its first member's name.


def fold(graph: Graph, analysis: Analysis, progress: Progress | None = None) -> Folded:
    progress = progress or Progress()
    members = {group.members[0]: group.members for group in analysis.cycles}
    head = dict(paced(((node, group[0]) for group in analysis.order for node in group), progress))
    edges = ((head[a], head[b]) for a, b in paced(graph.edges(), progress) if head[a] != head[b])
    labels = {node: label for node, label in graph.labels.items() if head.get(node) == node}
    for node, group in members.items():
        names = [isolated(graph.label(member)) for member in group[:3]]
        labels[node] = " + ".join(
            names if len(group) <= 3 else [names[0], f"{len(group) - 1:,} more"]
        )
    return Folded(
        Graph.of((head[node] for node in paced(graph.needs, progress)), edges, labels), members
    )


def levels(graph: Graph, analysis: Analysis, progress: Progress | None = None) -> list[list[Group]]:
    """Rounds of building. A group needs only earlier rounds, so a round can run in parallel."""
    level: dict[str, int] = {}
    rounds: list[list[Group]] = []
    progress = progress or Progress()
    for group in paced(analysis.order, progress):
        below = (level.get(n, -1) for node in paced(group, progress) for n in graph.needs[node])
        number = max(below, default=-1) + 1
        level.update(dict.fromkeys(group, number))
        if number == len(rounds):
            rounds.append([])
        rounds[number].append(group)
    return rounds


class Verdict(Struct, frozen=True):
    """What is wrong with a proposed order, if anything."""

    correct: bool
    sentence: str
    violated: Edge | None = None


def check_order(graph: Graph, names: Sequence[str], progress: Progress | None = None) -> Verdict:
    """Builds the nodes as proposed, and stops at the first whose need is not ready."""
    progress = progress or Progress()
    order = [require(graph, [name])[0] for name in paced(names, progress)]
    built: set[str] = set()
    for node in paced(order, progress):
        name = quoted(graph.label(node))
        if node in built:
            return Verdict(False, f"{name} is in the order twice.")
        for needed in graph.needs[node]:
            if needed == node:
                return Verdict(False, f"{name} needs itself, so no order can work.", (node, node))
            if needed not in built:
                where = "comes later" if needed in order else "has not been built"
                sentence = f"{name} needs {quoted(graph.label(needed))}, which {where}."
                return Verdict(False, sentence, (node, needed))
        built.add(node)
    if missing := [graph.label(node) for node in paced(graph.needs, progress) if node not in built]:
        left_out = listed([*map(quoted, missing[:4]), *missing[4:]], most=4)
        return Verdict(False, f"Right so far, but the order leaves out {left_out}.")
    return Verdict(
        True, f"Correct: the order of {counted(len(order), 'node')} respects every edge."
    )
