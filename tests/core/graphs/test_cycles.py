from itertools import pairwise

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recursion_core.errors import Cancelled, InputError
from recursion_core.graphs.model import queries
from recursion_core.graphs.model.cycle_breaking import edges_to_cut, without
from recursion_core.graphs.model.cycles import CyclicGroup, analyse, cycles_within
from recursion_core.graphs.model.graph import Graph
from recursion_core.progress import Progress

names = st.sampled_from(["", *"abcdefg"])
graphs = st.builds(
    Graph.of, st.lists(names, min_size=1), st.lists(st.tuples(names, names), max_size=22)
)
acyclic = graphs.map(lambda g: without(g, [(a, b) for a, b in g.edges() if a >= b]))


def of(text):
    return Graph.of([], map(tuple, text.split()))


def oracle(graph):
    return nx.DiGraph({node: list(needs) for node, needs in graph.needs.items()})


def test_the_documented_example():
    analysis = analyse(of("wx xy yx yz"))
    assert analysis.order == (("z",), ("x", "y"), ("w",))
    assert analysis.cycles == (CyclicGroup(("x", "y"), ("x", "y", "x")),)


@given(graphs)
def test_groups_are_the_strong_components_with_needed_ones_first(graph):
    analysis, peer = analyse(graph), oracle(graph)
    assert sorted(map(sorted, analysis.order)) == sorted(
        map(sorted, nx.strongly_connected_components(peer))
    )
    place = {node: index for index, group in enumerate(analysis.order) for node in group}
    for a, b in graph.edges():
        assert place[b] <= place[a]
        assert analysis.on_cycle((a, b)) == nx.has_path(peer, b, a)
    assert set(analysis.cycle_of) == {node for ring in nx.simple_cycles(peer) for node in ring}


@given(acyclic)
def test_without_cycles_the_order_is_the_finishing_order(graph):
    assert [node for (node,) in analyse(graph).order] == list(nx.dfs_postorder_nodes(oracle(graph)))


@given(graphs)
def test_a_groups_cycles_are_all_found_and_the_one_shown_is_shortest(graph):
    for group in analyse(graph).cycles:
        expected = list(nx.simple_cycles(oracle(graph).subgraph(group.members)))
        rings, whole = cycles_within(graph, group, most=10_000)
        assert whole
        assert group.path in rings
        assert sorted(sorted(pairwise(ring)) for ring in rings) == sorted(
            sorted(pairwise([*ring, ring[0]])) for ring in expected
        )
        assert len(group.path) - 1 == min((len(r) for r in expected if len(r) > 1), default=1)


def test_listing_cycles_stops_and_says_so():
    nodes = [str(n) for n in range(30)]
    graph = Graph.of(nodes, [(a, b) for a in nodes for b in nodes])
    rings, whole = cycles_within(graph, analyse(graph).cycles[0], most=20)
    assert (len(set(rings)), whole) == (20, False)


@pytest.mark.parametrize("closed", [False, True])
def test_depth_is_no_obstacle(closed):
    nodes = [str(n) for n in range(30_000)]
    graph = Graph.of(nodes, pairwise(nodes + nodes[:closed]))
    analysis = analyse(graph)
    assert len(analysis.order) == (1 if closed else 30_000)
    assert len(edges_to_cut(graph, analysis)) == closed
    assert len(queries.rebuild(graph, nodes[-1:])) == 29_999 + closed
    assert [len(cycles_within(graph, group)[0]) for group in analysis.cycles] == [1] * closed
    progress = Progress()
    progress.cancelled.set()
    with pytest.raises(Cancelled):
        analyse(graph, progress)


@given(graphs)
def test_the_cut_breaks_every_cycle_and_no_edge_of_it_can_go_back(graph):
    cut = edges_to_cut(graph, analyse(graph))
    assert nx.is_directed_acyclic_graph(oracle(without(graph, cut)))
    for edge in cut:
        assert not nx.is_directed_acyclic_graph(oracle(without(graph, set(cut) - {edge})))


def test_the_cut_finds_the_one_edge_that_all_cycles_share():
    graph = of("ab bc bd be ca da ea")
    assert edges_to_cut(graph, analyse(graph)) == [("a", "b")]


@given(graphs)
def test_only_and_rebuild_follow_the_edges(graph):
    peer, node = oracle(graph), graph.nodes[0]
    assert set(queries.only(graph, [node]).nodes) == {node} | nx.descendants(peer, node)
    stale = queries.rebuild(graph, [node])
    assert set(stale) == {a for a, b in graph.edges() if nx.has_path(peer, b, node)}
    for index, early in enumerate(stale):
        for late in stale[index + 1 :]:
            assert not nx.has_path(peer, early, late) or nx.has_path(peer, late, early)


@given(graphs)
def test_folding_and_levels_match_the_condensation(graph):
    analysis, peer = analyse(graph), nx.condensation(oracle(graph))
    assert nx.is_isomorphic(oracle(queries.fold(graph, analysis).graph), peer)
    expected = [
        {frozenset(peer.nodes[index]["members"]) for index in level}
        for level in nx.topological_generations(peer.reverse())
    ]
    assert [set(map(frozenset, level)) for level in queries.levels(graph, analysis)] == expected


@given(graphs)
def test_a_neighbourhood_is_the_nodes_nearby(graph):
    node = graph.nodes[0]
    near = set(nx.ego_graph(oracle(graph), node, 2, undirected=True))
    assert set(queries.nearest_first(graph, [node], 100)) == near
    assert len(queries.nearest_first(graph, [node], 3)) == min(3, len(near))


@pytest.mark.parametrize(
    ("order", "violated", "words"),
    [
        ("dcba", None, "Correct"),
        ("dbac", ("a", "c"), "“a” needs “c”, which comes later."),
        ("bca", ("b", "d"), "has not been built"),
        ("dd", None, "twice"),
        ("dc", None, "leaves out “a” and “b”"),
    ],
)
def test_a_proposed_order_is_checked(order, violated, words):
    verdict = queries.check_order(of("ab ac bd cd"), order)
    assert (verdict.correct, verdict.violated) == (words == "Correct", violated)
    assert words in verdict.sentence


def test_a_node_is_found_by_name_or_label_and_a_slip_gets_a_suggestion():
    graph = Graph.of(["network", "n1"], [], {"n1": "Parser"})
    assert queries.require(graph, ["Parser", "network", "n1"]) == ["n1", "network"]
    with pytest.raises(InputError, match="no node called “netwrok”; did you mean “network”"):
        queries.only(graph, ["netwrok"])
    with pytest.raises(InputError, match=r"no node called “zzz”\.$"):
        queries.rebuild(graph, ["zzz"])
