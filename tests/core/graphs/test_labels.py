import pytest

from recursion_core.graphs.model.graph import Graph
from recursion_core.graphs.model.labels import with_clear_labels
from recursion_core.progress import Progress

MODULES = [f"shop.{name}" for name in ("cart", "db", "pay", "tax", "ui", "web")]


@pytest.mark.parametrize(
    ("labels", "shown"),
    [
        ({":feature:a:impl": "impl", ":feature:b:impl": "impl"}, ["a:impl", "b:impl"]),
        ({"n1": "+", "n2": "+", "n3": "x"}, ["+ (n1)", "+ (n2)", "x"]),
        ({"a": None, "b": "a"}, ["a", "a (b)"]),
        (dict.fromkeys(MODULES), ["cart", "db", "pay", "tax", "ui", "web"]),
        (dict.fromkeys([*MODULES, "db"]), ["cart", "shop.db", "pay", "tax", "ui", "web", "db"]),
    ],
)
def test_labels_are_short_and_all_different(labels, shown):
    graph = Graph.of(labels, [], {node: label for node, label in labels.items() if label})
    clear = with_clear_labels(graph, Progress())
    assert [clear.label(node) for node in clear.nodes] == shown
