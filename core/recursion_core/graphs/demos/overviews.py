"""Answers that need no animation. One of them is the first picture of the search."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from msgspec import Struct

from recursion_core.graphs.demos.extent import Arrange
from recursion_core.graphs.demos.picture import (
    MOST_IN_ROW,
    EdgeMark,
    NodeMark,
    Picture,
    cycle_in_words,
    name_of,
    names_of,
)
from recursion_core.graphs.formats.origins import Origins
from recursion_core.graphs.model.cycle_breaking import edges_to_cut
from recursion_core.graphs.model.cycles import MOST_CYCLES, Analysis, Group, Ring, cycles_within
from recursion_core.graphs.model.graph import Edge, Graph
from recursion_core.graphs.model.queries import check_order, require
from recursion_core.progress import Progress, paced
from recursion_core.tracing.demo import Tone
from recursion_core.words import counted

MOST_LINES = 8
MOST_ANSWERS = 40  # Those that do not fit beneath the drawing are in a tooltip.
_RED = EdgeMark(Tone.CONFLICT)


class Overview(Struct, frozen=True):
    sentence: str
    picture: Picture
    subject: Sequence[str] = ()  # What a large graph's drawing should show.
    cut: Sequence[Edge] = ()
    arrange: Arrange | None = None


def all_cycles(
    graph: Graph, analysis: Analysis, progress: Progress, of_imports: bool = False
) -> Overview:
    nodes, edges = len(graph.needs), graph.edge_count
    if not nodes:
        return Overview("Type a rule such as “app: ui core”.", Picture())
    if not analysis.cycles:
        size = f"{counted(nodes, 'node')} and {counted(edges, 'edge')}"
        text = f"The graph has {size}, and no cycle."
        return Overview(text, Picture())
    rings: list[Ring] = []
    whole = len(analysis.cycles) <= MOST_LINES
    for group in analysis.cycles[:MOST_LINES]:
        found, complete = cycles_within(graph, group, progress=progress)
        rings += found
        whole &= complete
    picture = Picture(lines=[cycle_in_words(graph, ring) for ring in rings[:MOST_LINES]])
    picture.line_count = len(rings) if whole else max(len(rings), len(analysis.cycles))
    picture.line_count_is_least = not whole
    _mark_cycles(picture, graph, analysis, progress)
    members = counted(len(analysis.cycle_of), "node")
    if whole and len(rings) == 1:
        text = f"{cycle_in_words(graph, rings[0])} is a cycle"
    elif whole:
        text = f"There are {len(rings):,} cycles, through {members}"
    else:
        groups = counted(len(analysis.cycles), "cyclic group")
        text = f"{members} lie on cycles, in {groups}"
    outcome = ". A cycle of imports may still run." if of_imports else ", so no build order exists."
    return Overview(text + outcome, picture)


def _mark_cycles(picture: Picture, graph: Graph, analysis: Analysis, progress: Progress) -> None:
    mark = NodeMark(Tone.CONFLICT, on_cycle=True)
    for node in paced(analysis.cycle_of, progress):
        picture.nodes[node] = mark
        inside = ((node, need) for need in graph.needs[node] if analysis.on_cycle((node, need)))
        picture.edges.update(dict.fromkeys(inside, _RED))


def one_cycle(
    graph: Graph, analysis: Analysis, group: int, number: int, origins: Origins, progress: Progress
) -> Overview:
    """One of a group's cycles. `number` wraps round, so that they can be stepped through."""
    chosen = analysis.cycles[group]
    rings, whole = cycles_within(graph, chosen, progress=progress)
    number %= len(rings)
    ring = rings[number]
    picture = Picture(lines=[cycle_in_words(graph, ring)], others=Tone.FINISHED)
    written = [origin for origin in map(origins.of, pairwise(ring[: MOST_ANSWERS + 1])) if origin]
    if written and written[0].file:
        picture.lines, picture.line_count = list(map(str, written)), len(ring) - 1
    for nodes, filled in ((chosen.members, False), (ring, True)):
        mark = NodeMark(Tone.CONFLICT, filled, on_cycle=True)
        picture.nodes.update((node, mark) for node in paced(nodes, progress))
    picture.edges = dict.fromkeys(paced(pairwise(ring), progress), _RED)
    among = f"{len(rings):,}" if whole else f"more than {MOST_CYCLES}"
    size = counted(len(chosen.members), "node")
    text = f"Cycle {number + 1} of {among} in this group of {size}: {cycle_in_words(graph, ring)}."
    subject = list(dict.fromkeys((*ring, *chosen.members)))
    return Overview(text, picture, subject)


def suggested_cut(graph: Graph, analysis: Analysis, progress: Progress) -> Overview:
    cut = edges_to_cut(graph, analysis, progress)
    if not cut:
        return Overview("There is no cycle, so no edge needs to go.", Picture())
    lines = [f"Cut {name_of(graph, a)} → {name_of(graph, b)}" for a, b in cut[:MOST_ANSWERS]]
    picture = Picture(lines=lines, line_count=len(cut))
    picture.edges = dict.fromkeys(cut, EdgeMark(Tone.CONFLICT, cut=True))
    which = "this edge" if len(cut) == 1 else f"these {len(cut):,} edges"
    text = f"Without {which} no cycle is left, and the search can find an order."
    return Overview(text, picture, _ends(cut), cut)


def checked_order(graph: Graph, names: Sequence[str]) -> Overview:
    if not names:
        text = "Propose an order: click the nodes one by one, or type their names."
        return Overview(text, Picture())
    verdict = check_order(graph, names)
    order = [require(graph, [name])[0] for name in names]
    built = list(dict.fromkeys(order))
    picture = Picture()
    if edge := verdict.violated:
        del built[built.index(edge[0]) :]
        picture.edges[edge] = _RED
        picture.nodes[edge[1]] = NodeMark(Tone.LOOKING, filled=True)
        picture.nodes[edge[0]] = NodeMark(Tone.CONFLICT, filled=True, badge=str(len(built) + 1))
    for number, node in enumerate(built, 1):
        picture.nodes[node] = NodeMark(Tone.DONE, filled=True, badge=str(number))
    picture.row, picture.row_length = built[-MOST_IN_ROW:], len(built)
    sign = "✗" if len(built) < len(order) else "✓"
    return Overview(f"{sign} {verdict.sentence}", picture, _ends([edge] if edge else []))


def chosen(graph: Graph, nodes: Sequence[str]) -> Overview:
    names = names_of(graph, nodes)
    picture = Picture(dict.fromkeys(nodes, NodeMark(Tone.LOOKING, filled=True, badge="wanted")))
    return Overview(f"To load just {names}, what must be loaded, and in what order?", picture)


def folded_groups(members: Mapping[str, Group]) -> Overview:
    marks = {
        node: NodeMark(Tone.CONFLICT, on_cycle=True, badge=counted(len(group), "node"))
        for node, group in members.items()
    }
    text = "With each cyclic group folded into one node, no cycle is left and an order exists."
    return Overview(text, Picture(marks), list(members))


def _ends(edges: Iterable[Edge]) -> list[str]:
    return list(dict.fromkeys(node for edge in edges for node in edge))
