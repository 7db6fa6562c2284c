"""How hard a graph is for Graphviz, which a count of its edges does not tell."""

from recursion_core.graphs.model.graph import Graph
from recursion_core.progress import Progress, paced


def rows_crossed(graph: Graph, progress: Progress) -> int:
    """Roughly how many hidden nodes Graphviz will add: one for each row that each edge passes.

    Like Graphviz, it ignores the edges that close a cycle in a depth-first search.
    """
    height: dict[str, int] = {}  # Of each finished node.
    seen: set[str] = set()
    stack = [(node, False) for node in reversed(graph.nodes)]
    while stack:
        node, finishing = stack.pop()
        if finishing:
            height[node] = 1 + max((height.get(need, 0) for need in graph.needs[node]), default=0)
        elif node not in seen:
            seen.add(node)
            stack += [(node, True), *((need, False) for need in reversed(graph.needs[node]))]
    return sum(max(0, abs(height[a] - height[b]) - 1) for a, b in paced(graph.edges(), progress))
