"""A dependency graph. An edge from A to B means that A needs B."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec import Struct

Edge = tuple[str, str]


class Graph(Struct, frozen=True):
    # Every node is a key. Nodes and their needs stand in the order written, each once.
    needs: Mapping[str, tuple[str, ...]]
    # What to show for a node, where that is not its name.
    labels: Mapping[str, str] = {}

    @classmethod
    def of(
        cls, nodes: Iterable[str], edges: Iterable[Edge], labels: Mapping[str, str] | None = None
    ) -> "Graph":
        needs: dict[str, dict[str, None]] = {node: {} for node in nodes}
        for needer, needed in edges:
            needs.setdefault(needer, {})[needed] = None
            needs.setdefault(needed, {})
        return cls({node: tuple(names) for node, names in needs.items()}, dict(labels or {}))

    @property
    def nodes(self) -> list[str]:
        return list(self.needs)

    @property
    def edge_count(self) -> int:
        return sum(map(len, self.needs.values()))

    def edges(self) -> Iterator[Edge]:
        return ((needer, needed) for needer, names in self.needs.items() for needed in names)

    def label(self, node: str) -> str:
        return self.labels.get(node, node)

    def flipped(self) -> "Graph":
        return Graph.of(self.needs, ((b, a) for a, b in self.edges()), self.labels)
