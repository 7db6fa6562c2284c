"""Analysing a chain and a ring of 100,000 nodes, beside networkx on the same graphs."""

import gc
import sys
import time
from functools import partial
from itertools import pairwise

import networkx as nx

from recursion_core.graphs.model.cycles import analyse
from recursion_core.graphs.model.graph import Graph

ROUNDS = 5
MOST_GROWTH = 2.5  # Time a node at 100,000 over time a node at 10,000. Quadratic would be 10.


def seconds(work):
    gc.collect()
    start = time.process_time()
    work()
    return time.process_time() - start


def with_networkx(graph):
    """Components and a topological sort. A cyclic graph must be condensed to be sorted."""
    groups = list(nx.strongly_connected_components(graph))
    list(
        nx.topological_sort(graph if len(groups) == len(graph) else nx.condensation(graph, groups))
    )


def measure(size, closed):
    nodes = [f"node{number}" for number in range(size)]
    edges = list(pairwise(nodes + nodes[:closed]))
    jobs = partial(analyse, Graph.of(nodes, edges)), partial(with_networkx, nx.DiGraph(edges))
    rounds = [[seconds(job) for job in jobs] for _ in range(ROUNDS)]
    return [min(column) for column in zip(*rounds, strict=True)]


def main():
    met = True
    for shape, closed in (("chain", False), ("ring", True)):
        small, _ = measure(10_000, closed)
        ours, theirs = measure(100_000, closed)
        growth = ours / small / 10
        print(
            f"{shape:5} of 100,000: {ours * 1000:.0f} ms, networkx {theirs * 1000:.0f} ms, "
            f"ratio {ours / theirs:.2f} (at most 1); time a node is {growth:.2f} times "
            f"that at 10,000 (at most {MOST_GROWTH})"
        )
        met &= ours <= theirs and growth <= MOST_GROWTH
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
