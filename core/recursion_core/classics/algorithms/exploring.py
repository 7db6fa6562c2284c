"""Depth-first exploration of a graph, with a memory and without."""

from collections.abc import Mapping, Sequence

Neighbours = Mapping[str, Sequence[str]]


def dfs(graph: Neighbours, node: str, visited: set[str], out: list[str]) -> None:
    if node in visited:
        return  # step: seen
    visited.add(node)
    out.append(node)  # step: visit
    for other in graph[node]:
        dfs(graph, other, visited, out)


def wander(graph: Neighbours, node: str, out: list[str]) -> None:
    out.append(node)  # step: visit
    for other in graph[node]:
        wander(graph, other, out)
