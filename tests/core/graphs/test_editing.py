import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from recursion_core.errors import InputError
from recursion_core.graphs.editing.edits import (
    add_edge,
    add_node,
    delete_node,
    flip_edges,
    remove_edge,
    rename_node,
)
from recursion_core.graphs.formats import read_text

RULES = "# The app\napp: ui core  # two\n\nui: core\n"


@pytest.mark.parametrize(
    ("before", "edit", "names", "after"),
    [
        (RULES, add_node, ["net io"], RULES + '"net io":\n'),
        ("", add_node, ["a"], "a:\n"),
        (RULES, add_edge, ["ui", "app"], "# The app\napp: ui core  # two\n\nui: core app\n"),
        (RULES, add_edge, ["core", "app"], RULES + "core: app\n"),
        (RULES, remove_edge, ["app", "ui"], "# The app\napp: core  # two\n\nui: core\n"),
        (RULES, rename_node, ["ui", "gui"], "# The app\napp: gui core  # two\n\ngui: core\n"),
        (RULES, delete_node, ["ui"], "# The app\napp: core  # two\n\n"),
        (RULES, flip_edges, [], "# The app\nui core: app  # two\n\ncore: ui\n"),
        ("a -> b -> c -> d", remove_edge, ["b", "c"], "a -> b\nc -> d"),
        ("a→b→c", flip_edges, [], "c→b→a"),
        ("a→b", add_edge, ["b", "a"], "a→b\nb→a\n"),
        ("a -> b -> c\n", delete_node, ["b"], "a:\nc:\n"),
        ("a b: c d\n", remove_edge, ["a", "c"], "b: c d\na: d\n"),
        ("a: b \\\n  c d\n", remove_edge, ["a", "d"], "a: b \\\n  c\nd:\n"),
        ("a: b c, d\n", rename_node, ["d", "e f"], "a: b c, e f\n"),
        ("a: b c, d\n", delete_node, ["d"], 'a: "b c"\n'),
        ('a: b\n# "a" is shown as "A"\n', rename_node, ["a", "c"], "c: b\n"),
        ("a:", delete_node, ["a"], ""),
    ],
)
def test_only_the_lines_concerned_change(before, edit, names, after):
    result = edit(before, *names)
    assert (result.text, result.rewritten) == (after, False)


def test_another_format_is_rewritten_as_rules_with_its_labels():
    result = add_edge('digraph { a [label="First"]; a -> b }', "b", "a")
    assert "rewritten as rules" in result.note
    assert read_text(result.text).graph.needs == {"a": ("b",), "b": ("a",)}
    assert result.graph.labels == {"a": "First"}


def test_a_reading_brings_its_chosen_columns():
    reading = read_text("x,y,z\na,b,c\n", columns=("z", "x"))
    assert add_node(reading, "d").graph.needs == {"c": ("a",), "a": (), "d": ()}


@pytest.mark.parametrize(
    ("edit", "names", "message"),
    [
        (add_node, [" "], "needs a name"),
        (add_node, ["ui"], "already a node"),
        (rename_node, ["ui", "core"], "already a node"),
        (delete_node, ["net"], "no node called"),
        (add_edge, ["app", "ui"], "already needs"),
        (remove_edge, ["ui", "app"], "does not need"),
    ],
)
def test_an_impossible_edit_is_refused(edit, names, message):
    with pytest.raises(InputError, match=message):
        edit(RULES, *names)


@st.composite
def typed_rules(draw):
    commas = draw(st.booleans())
    names = st.sampled_from(["a", "b", "c.o", '"d e"', "é", *(["f g"] if commas else [])])
    gap = st.sampled_from([", ", " ,", ", \\\n "] if commas else [" ", "  ", " \\\n "])
    group = st.builds(str.join, gap, st.lists(names, min_size=1, max_size=3))
    rule = st.builds("{}{}{}".format, group, st.sampled_from([": ", " : "]), group | st.just(""))
    arrow = st.sampled_from([" -> ", "→", " <- ", " <-> ", " -- "])
    chain = st.builds(str.join, arrow, st.lists(group, min_size=2, max_size=4))
    ending = st.sampled_from(["\n", " # note, kept\n", "; ", "\n\n  "])
    return "".join(draw(st.lists(st.builds(str.__add__, rule | chain, ending), min_size=1)))


@given(typed_rules(), st.text(min_size=1, max_size=4), st.data())
def test_any_edit_of_typed_rules_is_made_in_place(text, new, data):
    graph = read_text(text).graph
    assume(new.isprintable() and new == new.strip() and new.isascii() and new not in graph.needs)
    nodes, edges = set(graph.nodes), set(graph.edges())
    a, b = (data.draw(st.sampled_from(graph.nodes)) for _ in range(2))
    renamed = {node: new if node == a else node for node in nodes}
    toggle = remove_edge if (a, b) in edges else add_edge
    for result, wanted_nodes, wanted_edges in [
        (toggle(text, a, b), nodes, edges ^ {(a, b)}),
        (add_node(text, new), nodes | {new}, edges),
        (delete_node(text, a), nodes - {a}, {edge for edge in edges if a not in edge}),
        (flip_edges(text), nodes, {(y, x) for x, y in edges}),
        (
            rename_node(text, a, new),
            set(renamed.values()),
            {(renamed[x], renamed[y]) for x, y in edges},
        ),
    ]:
        again = read_text(result.text).graph
        assert (set(again.nodes), set(again.edges())) == (wanted_nodes, wanted_edges)
        assert not result.rewritten
        assert result.text.count("# note, kept") == text.count("# note, kept")
