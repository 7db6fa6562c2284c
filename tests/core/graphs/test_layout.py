import importlib.util
import random
import subprocess
import sys
from itertools import combinations, pairwise

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recursion_core.errors import Cancelled, InputError
from recursion_core.graphs.layout import Pins, graphviz, lay_out, start_graphviz, stop_graphviz
from recursion_core.graphs.layout.geometry import along
from recursion_core.graphs.model.graph import Graph
from recursion_core.progress import Progress

names = st.sampled_from(["", "%.o", "<b>", 'say "hi"', "名前", "a", "b", "long " * 20])
graphs = st.builds(Graph.of, st.lists(names), st.lists(st.tuples(names, names), max_size=14))
needs_graphviz = pytest.mark.skipif(
    not importlib.util.find_spec("pygraphviz"), reason="no Graphviz"
)


@pytest.fixture(autouse=True)
def no_child_is_left():
    yield
    stop_graphviz()


def of(text):
    return Graph.of([], map(tuple, text.split()))


def tangle(seed, edges=1900):
    chance = random.Random(seed)
    return Graph.of(
        [], [(str(chance.randrange(400)), str(chance.randrange(400))) for _ in range(edges)]
    )


def assert_sound(graph, layout):
    assert list(layout.boxes) == graph.nodes
    assert set(layout.routes) == set(graph.edges())
    assert not any(a.overlaps(b) for a, b in combinations(layout.boxes.values(), 2))
    for (a, b), route in layout.routes.items():
        assert len(route) % 3 == 2
        assert layout.boxes[a].holds(route[0], 3)
        assert layout.boxes[b].holds(route[-1], 3)
        assert all(layout.bounds.holds(point, 8) for point in along(route))


@needs_graphviz
@settings(max_examples=40)
@given(graphs)
def test_any_names_are_laid_out(graph):
    layout = lay_out(graph)
    assert not layout.note
    assert_sound(graph, layout)


@settings(max_examples=60)
@given(graphs, graphs)
def test_after_any_edit_known_nodes_stay_and_nothing_overlaps(before, after):
    old = lay_out(before)
    new = lay_out(after, pins=Pins.of(old))
    assert_sound(after, new)
    for node in old.boxes.keys() & new.boxes.keys():
        assert new.boxes[node] == pytest.approx(old.boxes[node], abs=0.1)


def test_a_new_edge_goes_around_nodes_and_leaves_the_others_alone():
    pins = Pins.of(lay_out(of("ab bc cd")))
    layout = lay_out(of("ab bc cd da"), pins=pins)
    assert Pins.of(layout).edges[:3] == pins.edges
    assert not any(
        layout.boxes[n].holds(p) for n in "bc" for p in along(layout.routes["d", "a"], 2)
    )


def test_a_node_moves_and_gives_way_when_dropped_on_another():
    graph = of("ab bc")
    old = lay_out(graph)
    assert lay_out(graph, pins=Pins.of(old).moved("a", (300, 40))).boxes["a"][:2] == (300, 40)
    dropped = lay_out(graph, pins=Pins.of(old).moved("a", old.boxes["c"][:2]))
    assert_sound(graph, dropped)
    assert dropped.boxes["c"] == old.boxes["c"]


def test_a_nudged_node_steps_over_whatever_is_in_its_way():
    graph = of("ab bc")
    old = lay_out(graph)
    new = lay_out(graph, pins=Pins.of(old).nudged("a", (0, 1), old))
    for _ in range(3):
        new = lay_out(graph, pins=Pins.of(new).nudged("a", (0, 1), new))
        assert_sound(graph, new)
    assert new.boxes["a"].y > new.boxes["c"].y == old.boxes["c"].y
    assert new.boxes["a"].x == old.boxes["a"].x


@needs_graphviz
def test_unconnected_parts_are_packed_to_suit_a_wide_stage():
    graph = Graph.of([], [(f"needer {n}", f"needed {n}") for n in range(20)])
    layout = lay_out(graph)
    assert_sound(graph, layout)
    assert 1.3 < layout.bounds.width / layout.bounds.height < 2.8


def test_pins_are_plain_data():
    pins = Pins.of(lay_out(of("ab ba")))
    assert msgspec.json.decode(msgspec.json.encode(pins), type=Pins) == pins
    with pytest.raises(InputError, match="too far"):
        pins.moved("a", (1e300, 0))


def test_a_large_graph_gets_the_plain_layout_with_needers_on_top():
    nodes = [str(number) for number in range(5000)]
    layout = lay_out(Graph.of(nodes, pairwise(nodes)))
    assert "more than 2,000 edges" in layout.note
    assert all(layout.boxes[a].y < layout.boxes[b].y for a, b in pairwise(nodes))


def test_without_graphviz_the_plain_layout_takes_over(monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    graph = of("pq qr rp rs ss pt")
    layout = lay_out(graph)
    assert "not installed" in layout.note
    assert_sound(graph, layout)


@pytest.fixture
def any_tangle(monkeypatch):
    """Lets Graphviz have a graph that keeps it busy."""
    monkeypatch.setattr(graphviz, "MOST_ROWS_CROSSED", 10**9)


@needs_graphviz
def test_the_plain_layout_takes_over_when_the_child_dies_and_another_child_follows(any_tangle):
    layout = lay_out(tangle(1), Progress(lambda *_: (p := graphviz._graphviz.child) and p.kill()))
    assert "stopped unexpectedly" in layout.note
    assert not lay_out(of("uv vw")).note


@needs_graphviz
def test_the_plain_layout_takes_over_at_the_deadline(monkeypatch, any_tangle):
    monkeypatch.setattr(graphviz, "DEADLINE_SECONDS", 0.1)
    assert "took more than" in lay_out(tangle(2)).note


@needs_graphviz
def test_cancelling_kills_the_child(any_tangle):
    children = []

    def cancel(*_):
        children.append(graphviz._graphviz.child._process)
        progress.cancelled.set()

    progress = Progress(cancel)
    with pytest.raises(Cancelled):
        lay_out(tangle(3), progress)
    assert children[0].poll() is not None


@needs_graphviz
@pytest.mark.parametrize("seconds", [None, 0.5])
def test_an_abandoned_child_ends_by_itself_whether_idle_or_busy(seconds):
    edges = [(int(a), int(b), 1) for a, b in tangle(4).edges()]
    request = {"sizes": [(50, 40)] * 400, "edges": edges, "settings": {}, "seconds": seconds}
    ended = subprocess.run(
        [sys.executable, "-P", "-m", "recursion_core.graphs.layout.child"],
        input=msgspec.json.encode(request) if seconds else b"",
        capture_output=True,
        timeout=20,
    )
    assert (ended.returncode, ended.stdout) == (1 if seconds else 0, b"")


def test_a_tangle_of_few_edges_gets_the_plain_layout_without_waiting_for_graphviz(monkeypatch):
    monkeypatch.setattr(graphviz, "_ask", None)
    edges = [(str(n), str((n * k + 1) % 200)) for n in range(200) for k in (1, 2)]
    layout = lay_out(Graph.of([], edges))
    assert layout.note == "The graph is too tangled for Graphviz, so the layout is a plain one."
    assert len(layout.boxes) == 200


@needs_graphviz
def test_a_child_that_was_started_early_is_the_one_that_answers():
    start_graphviz()
    early = graphviz._graphviz.child
    assert early.running and not lay_out(of("gh hi ig gj")).note
    assert graphviz._graphviz.child is early
