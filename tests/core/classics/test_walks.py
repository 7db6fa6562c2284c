"""The walks of trees, folders and graphs, against networkx and the file system."""

import os
from collections import Counter
from itertools import pairwise

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recordings import ending, run
from recursion_core.classics import folders
from recursion_core.classics.exploration import ExplorationDemo, ExplorationOptions
from recursion_core.classics.folders import list_folder
from recursion_core.errors import InputError
from recursion_core.progress import Progress
from recursion_core.tracing import Ending, Tone

subtrees = st.recursive(st.none(), lambda inner: st.tuples(inner, inner), max_leaves=20)


def written(shape, graph, name="n"):
    """The tree as it is typed. Its edges go into `graph`."""
    if shape is None:
        return "_"
    graph.add_node(name)
    graph.add_edges_from((name, name + side) for side, sub in zip("lr", shape, strict=True) if sub)
    return f"{name}({written(shape[0], graph, name + 'l')}, {written(shape[1], graph, name + 'r')})"


@given(st.tuples(subtrees, subtrees))
def test_tree_walks_agree_with_networkx(shape):
    graph = nx.DiGraph()
    text = written(shape, graph)
    oracles = {"pre-order": nx.dfs_preorder_nodes, "post-order": nx.dfs_postorder_nodes}
    for order, oracle in oracles.items():
        walk = run("tree-traversal", tree=text, order=order)
        assert walk.trace.result == list(oracle(graph, "n"))
        assert ending(walk).tone is Tone.DONE
        assert [question.answer.label for _, question in walk.questions()] == walk.trace.result[:-1]


@given(st.lists(st.integers(-99, 99), min_size=1, max_size=30))
def test_in_order_sorts_a_search_tree(items):
    walk = run("tree-traversal", tree=" ".join(map(str, items)), order="in-order")
    assert list(map(int, walk.trace.result)) == sorted(items)
    assert ending(walk).tone is Tone.DONE


def test_a_minus_sign_with_children_is_an_operator_and_alone_is_an_empty_tree():
    assert run("tree-traversal", tree="-(1, +(-, 2))").trace.result == ["-", "1", "+", "2"]


@pytest.mark.parametrize("order", ["pre-order", "in-order", "post-order"])
def test_the_mistakes_of_a_tree_walk_really_go_wrong(order):
    assert "6 of the 9 nodes" in ending(run("tree-traversal", "no-right", order=order)).text
    assert "AttributeError" in ending(run("tree-traversal", "no-base-case", order=order)).text


def printed(folder):
    return run("folder-traversal", **list_folder(folder, Progress())._asdict())


@given(st.lists(st.lists(st.sampled_from("abc"), min_size=1, max_size=4), max_size=8))
def test_a_picked_folder_prints_as_rglob_sorts_it(tmp_path_factory, places):
    top = tmp_path_factory.mktemp("top")
    for *parents, name in places:
        top.joinpath(*parents).mkdir(parents=True, exist_ok=True)
        top.joinpath(*parents, name + ".txt").touch()
    paths = sorted([top, *top.rglob("*")], key=lambda path: path.parts)
    lines = ["  " * len(p.relative_to(top).parts) + p.name + "/" * p.is_dir() for p in paths]
    walk = printed(top)
    assert walk.trace.result == lines
    assert (walk.demo.note, ending(walk).tone) == ("", Tone.DONE)


@pytest.mark.skipif(os.name == "nt", reason="making a link needs a privilege")
def test_a_link_is_named_and_not_followed_and_any_name_can_be_saved(tmp_path):
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "nowhere").symlink_to(tmp_path / "absent")
    (tmp_path / "two\nlines").touch()
    walk = printed(tmp_path)
    assert walk.trace.result[1:] == ["  loop", "  nowhere", "  two\\nlines"]
    assert walk.demo.options.links == ("loop", "nowhere")


def test_a_listing_that_meets_a_limit_says_so(tmp_path, monkeypatch):
    (tmp_path / "a" / "b" / "c").mkdir(parents=True)
    (tmp_path / "z").touch()
    monkeypatch.setattr(folders, "MAX_ENTRIES", 4)
    assert printed(tmp_path).demo.note == ""
    monkeypatch.setattr(folders, "MAX_DEPTH", 2)
    assert "deeper than 2 levels" in printed(tmp_path).demo.note
    monkeypatch.setattr(folders, "MAX_ENTRIES", 2)
    walk = printed(tmp_path)
    assert walk.trace.result[1:] == ["  a/", "  z"]
    assert "limit of 2 entries" in walk.demo.note


def test_a_folder_that_cannot_be_read_is_reported(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="“absent” cannot be listed"):
        printed(tmp_path / "absent")
    (tmp_path / "locked").mkdir()
    scandir = os.scandir
    monkeypatch.setattr(os, "scandir", lambda p: scandir(p if p == tmp_path else p / "absent"))
    assert "1 folder could not be read" in printed(tmp_path).demo.note


def test_the_mistakes_of_the_folder_walk_really_go_wrong():
    assert "“art/” is at depth 1" in ending(run("folder-traversal", "flat")).text
    assert run("folder-traversal", "same-entry").trace.ending is Ending.OVERFLOW


edge_lists = st.lists(st.tuples(*[st.sampled_from("abcdefg")] * 2), min_size=1, max_size=14)


def typed(edges):
    return "; ".join(f"{a} -> {b}" for a, b in edges)


@given(edge_lists)
def test_exploring_with_visited_agrees_with_networkx(edges):
    walk = run("exploration", graph=typed(edges))
    assert walk.trace.result == list(nx.dfs_preorder_nodes(nx.DiGraph(edges), edges[0][0]))
    assert ending(walk).tone is Tone.DONE


@given(edge_lists)
def test_without_visited_a_node_is_visited_once_a_path_and_a_cycle_overflows(edges):
    graph, start = nx.DiGraph(edges), edges[0][0]
    reach = nx.descendants(graph, start)
    walk = run("exploration", graph=typed(edges), visited=False)
    if nx.is_directed_acyclic_graph(graph.subgraph({start, *reach})):
        paths = {node: len(list(nx.all_simple_paths(graph, start, node))) for node in reach}
        assert Counter(walk.trace.result) == paths | {start: 1}
    else:
        assert "nothing stops the cycle" in ending(walk).text


def test_a_copied_set_survives_a_cycle_but_repeats_a_diamond():
    assert ending(run("exploration", "copied")).text.startswith("Work is repeated")
    assert "B → E → F → B" in ending(run("exploration", "never-added")).text


def unanimated(graph, mistake=None, **options):
    options = ExplorationOptions(graph=graph, **options)
    return ExplorationDemo(options, Progress(), mistake).result_without_animation(Progress())


@given(edge_lists)
def test_counting_paths_gives_the_result_of_the_run(edges):
    for mistake, visited in ((None, False), ("never-added", True), ("copied", True)):
        walk = run("exploration", mistake, graph=typed(edges), visited=visited)
        counted = unanimated(typed(edges), mistake, visited=visited)
        if walk.trace.ending is Ending.OVERFLOW:
            cycle = counted.removeprefix("It never ends, because nothing stops the cycle ")
            assert set(pairwise(cycle.rstrip(".").split(" → "))) <= set(edges) and "→" in cycle
        else:
            assert counted.split(", with")[0] == ending(walk).text.split(", with")[0]


def test_a_run_that_would_take_for_ever_is_counted():
    diamonds = "; ".join(f"a{n} -> {side}{n} -> a{n + 1}" for n in range(60) for side in "bc")
    assert f"{2**62 - 3:,} visits for 181 nodes" in unanimated(diamonds, visited=False)


def test_predict_gives_the_order_of_the_edges_which_the_drawing_does_not():
    _, question = next(run("exploration", graph="a -> c; a -> b").questions())
    assert "lead to c and b, in that order" in question.prompt
