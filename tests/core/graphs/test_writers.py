import pytest
from hypothesis import given
from hypothesis import strategies as st

from recursion_core.errors import InputError
from recursion_core.graphs.formats import read_text
from recursion_core.graphs.formats.writers import ENDINGS, write_graph
from recursion_core.graphs.model.graph import Graph

AWKWARD = [
    *("", " ", "a b", "<b>x</b>", '"', "%.o", "a\\", "\\N", "end", "graph", "digraph", "{", "["),
    *("nodes", "edges", "links", "name", "dependencies", "n1", "a,b", "a->b", "--", "a:", "$(x)"),
    *("#1", "&amp;", "#quot;", "```mermaid", "e\u0301", "\r\n", ".PHONY", "include", "x=1", "`a`"),
    *("%%{", "<br>", "fa:fa-car", "sep=;", "needs", "o", "x", "依赖", "\ufeff", "flowchart", "TD"),
]
names = st.sampled_from(AWKWARD) | st.text(max_size=5) | st.text('ab-:>\\" ,#;.=', max_size=4)


@st.composite
def graphs(draw):
    nodes = draw(st.lists(names, unique=True, max_size=6))
    if not nodes:
        return Graph({})
    node = st.sampled_from(nodes)
    labels = draw(st.dictionaries(node, names.filter(bool), max_size=2))
    edges = draw(st.lists(st.tuples(node, node), max_size=8))
    return Graph.of(nodes, edges, {n: label for n, label in labels.items() if label != n})


@pytest.mark.parametrize("format", ENDINGS)
@given(graph=graphs())
def test_any_graph_reads_back_the_same(format, graph):
    text = write_graph(graph, format).encode().decode()
    reading = read_text(text)
    assert (reading.graph, reading.format) == (graph, format)


@pytest.mark.parametrize("format", ENDINGS)
def test_each_awkward_name_reads_back_alone(format):
    for name in AWKWARD:
        graph = Graph.of([name], [(name, "b")])
        assert read_text(write_graph(graph, format), name="g" + ENDINGS[format]).graph == graph


def test_graphviz_reads_the_dot_that_is_written():
    pygraphviz = pytest.importorskip("pygraphviz")
    graph = Graph.of(AWKWARD, [('"', "a b"), ("<b>x</b>", "graph")])
    theirs = pygraphviz.AGraph(string=write_graph(graph, "dot"))
    assert len(theirs) == len(AWKWARD)
    assert set(map(tuple, theirs.edges())) == set(graph.edges())


def test_plain_graphs_are_written_plainly():
    graph = Graph.of([], [("app", "ui")])
    assert write_graph(graph, "rules") == "app: ui\nui:\n"
    assert write_graph(graph, "json") == '{\n  "app": ["ui"],\n  "ui": []\n}\n'
    assert write_graph(graph, "mermaid") == "flowchart TD\n  app\n  ui\n  app --> ui\n"


def test_an_unknown_format_is_refused():
    with pytest.raises(InputError, match="not “csv”"):
        write_graph(Graph({}), "csv")
