"""What can be built in parallel: the rounds, as labelled bands."""

from collections.abc import Sequence
from functools import partial
from itertools import chain, islice, zip_longest

from recursion_core.graphs.demos.overviews import MOST_ANSWERS, Overview
from recursion_core.graphs.demos.picture import NodeMark, Picture, names_of
from recursion_core.graphs.layout import Layout, lay_out_bands
from recursion_core.graphs.model.cycles import Analysis, Group
from recursion_core.graphs.model.graph import Graph
from recursion_core.graphs.model.queries import levels
from recursion_core.progress import Progress, paced
from recursion_core.tracing.demo import Tone
from recursion_core.words import counted

Rounds = Sequence[Sequence[Group]]

_ROUNDS_IN_A_PART, _NODES_OF_A_ROUND = 5, 3


def parallel_rounds(graph: Graph, analysis: Analysis, progress: Progress) -> Overview:
    rounds = levels(graph, analysis, progress)
    if not rounds:
        return Overview("There is nothing to build.", Picture())
    picture = Picture(banded=True, key="Start at the bottom: an arrow points to what a node needs")
    picture.nodes = dict.fromkeys(analysis.cycle_of, NodeMark(on_cycle=True))
    picture.lines_tone, picture.line_count = Tone.PLAIN, len(rounds)
    picture.lines = [
        f"Round {number}: {names_of(graph, list(chain.from_iterable(groups)))}"
        for number, groups in enumerate(rounds[:MOST_ANSWERS], 1)
    ]
    jobs = counted(len(analysis.order), "job" if analysis.cycles else "node")
    text = f"The nodes in a round can be built at once: {jobs} in {counted(len(rounds), 'round')}"
    if analysis.cycles:
        text += ", taking a cyclic group as one job"
        picture.key = "Ringed nodes need each other, and share a round"
    arrange = partial(_in_bands, rounds, progress)
    return Overview(text + ".", picture, _sample(graph, rounds), arrange=arrange)


def _sample(graph: Graph, rounds: Rounds) -> list[str]:
    """A few nodes of each early round in turn, preferring those that the next round's need."""
    rows: list[list[str]] = []
    needed: set[str] = set()
    for groups in reversed(rounds[:_ROUNDS_IN_A_PART]):
        nodes = list(chain.from_iterable(groups))
        preferred = chain((n for n in nodes if n in needed), (n for n in nodes if n not in needed))
        rows.insert(0, list(islice(preferred, _NODES_OF_A_ROUND)))
        needed = {need for node in rows[0] for need in graph.needs[node]}
    return [node for column in zip_longest(*rows) for node in column if node is not None]


def _in_bands(rounds: Rounds, progress: Progress, shown: Graph) -> Layout:
    rows = {}
    for number, groups in paced(enumerate(rounds, 1), progress):
        drawn = (tuple(n for n in group if n in shown.needs) for group in paced(groups, progress))
        if row := list(filter(None, drawn)):
            detail = f"{len(groups):,} at once" if len(groups) > 1 else "1 job"
            if len(row) < len(groups):
                detail = f"{len(row):,} shown of {len(groups):,}"
            rows[f"Round {number:,}", detail] = row
    return lay_out_bands(shown, dict(reversed(rows.items())), progress)
