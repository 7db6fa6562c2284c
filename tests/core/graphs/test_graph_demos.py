import random
import re
from collections import Counter
from itertools import pairwise

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recursion_core.errors import InputError
from recursion_core.graphs.demos.examples import example
from recursion_core.graphs.demos.order_demo import FALSE_ALARM, MISSES_CYCLES, RUNS_AWAY
from recursion_core.graphs.formats.writers import write_graph
from recursion_core.graphs.layout import stop_graphviz
from recursion_core.graphs.model.graph import Graph
from recursion_core.lessons.demos import record_scene
from recursion_core.tracing import Ending, Scene, Tone

names = st.sampled_from("abcdef")
graphs = st.builds(
    Graph.of, st.lists(names, min_size=1), st.lists(st.tuples(names, names), max_size=10)
)


@pytest.fixture(autouse=True, scope="module")
def no_child_is_left():
    yield
    stop_graphviz()


def run(text, mistake=None, demo="dependencies", **options):
    text = text if isinstance(text, str) else write_graph(text, "rules")
    return record_scene(Scene(demo).but(text=text, **options).broken(mistake))


def picture(recording, step):
    return recording.demo.picture(recording.trace[step])


def ringed(recording, step):
    return {node for node, mark in picture(recording, step).nodes.items() if mark.on_cycle}


def last_words(recording):
    return recording.caption(recording.trace[-1]).text


def oracle(recording):
    return nx.DiGraph({node: list(needs) for node, needs in recording.demo.graph.needs.items()})


@settings(max_examples=60)
@given(graphs)
def test_the_search_finishes_in_post_order_and_marks_only_true_cycles(graph):
    recording = run(graph)
    peer = oracle(recording)
    cycles = list(nx.simple_cycles(peer))
    members = {node for ring in cycles for node in ring}
    order, alarms = recording.trace.result
    assert order == list(nx.dfs_postorder_nodes(peer))
    assert bool(alarms) == bool(cycles)
    assert ringed(recording, 0) == ringed(recording, -1) == members
    assert picture(recording, 0).line_count == len(cycles)
    assert not ringed(recording, 1)
    for now in list(recording.trace)[1:-1]:
        assert ringed(recording, now.index) <= members
        if now.kind == "cycle":
            stack = [frame.call.arguments["node"] for frame in list(now.frames())[-2::-1]]
            ring = stack[stack.index(stack[-1]) :]
            shown = picture(recording, now.index)
            assert shown.lines[0] == " → ".join(ring)
            assert all(shown.edges[edge].tone is Tone.CONFLICT for edge in pairwise(ring))


@settings(max_examples=60)
@given(graphs, st.sampled_from([None, MISSES_CYCLES.name, FALSE_ALARM.name, RUNS_AWAY.name]))
def test_the_state_that_is_drawn_is_the_state_that_the_code_finds(graph, mistake):
    recording = run(graph, mistake)
    branch_for = {Tone.PLAIN: "enter", Tone.ACTIVE: "cycle", Tone.DONE: "skip"}
    for call in recording.trace.calls():
        if call.function == "visit":
            mark = picture(recording, call.first).nodes[call.arguments["node"]]
            assert recording.trace[call.first + 1].kind == branch_for[mark.tone]
    assert all(recording.caption(now).text for now in recording.trace)
    for step, question in recording.questions():
        if not question.prompt.startswith("Which node finishes next?"):
            continue
        revealed = recording.trace[question.revealed_at]
        assert (revealed.kind, revealed["node"]) == ("finish", question.answer.label)
        assert revealed.count("finish") == recording.trace[step].count("finish") + 1


def test_the_last_picture_adds_the_member_that_the_stack_misses():
    recording = run(example("hidden-member"))
    assert (ringed(recording, -2), ringed(recording, -1)) == ({"a", "b"}, {"a", "b", "c"})
    assert "the stack alone did not show c" in last_words(recording)


def test_two_states_miss_a_cycle_raise_a_false_alarm_or_never_end():
    cyclic, diamond = example("web-app"), example("diamond")
    assert "no cycle was reported, but core → db → auth → core" in last_words(
        run(cyclic, MISSES_CYCLES.name)
    )
    assert "but there is none" in last_words(run(diamond, FALSE_ALARM.name))
    assert run(cyclic, RUNS_AWAY.name).trace.ending is Ending.OVERFLOW
    assert "hides the mistake" in last_words(run(diamond, MISSES_CYCLES.name))


def test_the_states_can_be_called_by_colours():
    recording = run(example("web-app"), FALSE_ALARM.name, names="colours")
    everything = recording.listing.text + " ".join(
        recording.caption(n).text for n in recording.trace
    )
    assert '"grey"' in everything
    assert "dead" not in everything


def test_only_the_chosen_plug_ins_and_their_needs_are_loaded():
    recording = run(example("plug-ins"), only=["git"])
    assert last_words(recording) == "Load core, editor, files and git, in that order."


def test_a_changed_bitmap_rebuilds_the_resources_and_the_executable():
    assert record_scene(Scene("rebuild")).trace.result == ["resources", "executable"]
    assert "executable must be rebuilt too" in last_words(
        record_scene(Scene("rebuild", mistake="direct-only"))
    )
    forgetful = run(example("web-app"), "never-remembered", "rebuild", changed=["log"])
    assert forgetful.trace.ending is Ending.OVERFLOW


@settings(max_examples=40)
@given(graphs)
def test_the_animated_rebuild_marks_what_needs_the_change(graph):
    node = graph.nodes[0]
    recording = run(graph, demo="rebuild", changed=[node])
    peer = oracle(recording)
    expected = {a for a, b in peer.edges if nx.has_path(peer, b, node)}
    marks = picture(recording, -1).nodes
    assert {n for n, mark in marks.items() if mark.tone is Tone.ACTIVE} == expected
    assert set(recording.trace.result) == expected


@pytest.mark.parametrize("options", [{"overview": "cut"}, {"fold": True}])
def test_cutting_or_folding_leaves_a_graph_that_can_be_ordered(options):
    recording = run(example("several-cycles"), **options)
    assert not recording.trace.result[1]
    assert last_words(recording).startswith("No cycle")


def test_a_deep_ring_is_searched_whole_and_drawn_in_part():
    nodes = [f"n{number}" for number in range(20_000)]
    ring = Graph.of(nodes, pairwise([*nodes, "n0"]))
    recording = run(ring)
    assert recording.trace.result[0] == nodes[::-1]
    assert recording.demo.extent.endswith("of 20,000 nodes, on cycles")
    assert picture(recording, -2).lines == ["n0 → … → n19998 → n19999 → n0 (20,000 nodes)"]
    with pytest.raises(InputError, match="drawn whole only up to 3,000 nodes"):
        run(ring, view="whole")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"only": ["ap"]}, "did you mean “app”"),
        ({"near": ["zzz"]}, "no node called “zzz”"),
        ({"overview": "group", "group": 5}, "no cyclic group 6"),
        ({"pins": {"nodes": [["app", 1e99, 0]]}}, "too far"),
    ],
)
def test_a_scene_with_bad_options_gets_a_sentence(options, words):
    with pytest.raises(InputError, match=words):
        run(example("web-app"), **options)


def test_a_question_gives_the_order_of_needs_where_it_decides():
    questions = run("a: c b\nc: e d\nz: y").questions()
    assert [q.prompt.removeprefix("Which node finishes next?") for _, q in questions] == [
        " In order, a visits c and b; c visits e and d.",
        *[""] * 4,
        " A new search starts at z.",
    ]


def test_a_question_gives_the_order_of_users_where_it_decides():
    questions = run("top: z\nz: base\na: base", demo="rebuild", changed=["base"]).questions()
    assert [question.prompt for _, question in questions] == [
        "Which node goes stale next? Nodes are tried in this order: top, z and a.",
        "Which node goes stale next?",
    ]


@settings(max_examples=60)
@given(graphs)
def test_questions_about_cycles_have_true_answers_that_are_not_yet_shown(graph):
    recording = run(graph)
    demo, peer = recording.demo, oracle(recording)
    cycles = [set(ring) for ring in nx.simple_cycles(peer)]
    questions = list(recording.questions())
    for step, question in questions:
        shown = demo.pictured(recording.at(step, question))
        if found := re.match(r"Next, (.) needs (.)\. Does this edge close", question.prompt):
            assert (question.answer.label == "Yes") == nx.has_path(peer, found[2], found[1])
            assert demo.picture(shown).edges[found[1], found[2]].tone is Tone.LOOKING
        elif question.prompt.endswith("Which nodes are on it?"):
            rings = [c for c in question.choices if is_ring(peer, c.label.split(", "))]
            assert rings == [question.answer]
            assert set(question.answer.label.split(", ")) in cycles
            assert demo.picture(shown).line_count == shown.count("cycle")
            assert recording.trace[question.revealed_at].count("cycle") > shown.count("cycle")
    assert all(one.revealed_at <= step for (_, one), (step, _) in pairwise(questions))


def is_ring(peer, nodes):
    return all(peer.has_edge(*edge) for edge in pairwise([*nodes, nodes[0]]))


def test_the_first_example_asks_about_its_cycle_and_about_a_node_only_seen_before():
    questions = [q for _, q in run(example("web-app")).questions() if q.answer.spot is None]
    assert [q.answer.label for q in questions] == ["Yes", "core, db, auth", "No"]
    assert "app, ui, core, db, auth" in [choice.label for choice in questions[1].choices]


def tangle(size, seed=1):
    chance, nodes = random.Random(seed), [f"n{number}" for number in range(size)]
    return Graph.of(nodes, ((node, chance.choice(nodes)) for node in nodes * 2))


@pytest.mark.parametrize("options", [{}, {"demo": "rebuild", "changed": ["n5"]}])
def test_in_a_large_graph_every_node_that_a_caption_names_is_drawn(options):
    recording = run(tangle(200), **options)
    demo, parts = recording.demo, []
    for now in list(recording.trace)[1:-1]:
        parts.append(demo.part_at(now))
        named = set(re.findall(r"n\d+", recording.caption(now).text))
        assert named <= parts[-1].layout.boxes.keys()
    assert 0 < sum(a is not b for a, b in pairwise(parts)) < len(parts) / 5
    jumped_to = run(tangle(200), **options)
    assert jumped_to.demo.part_at(jumped_to.trace[400]).layout == parts[399].layout
    places = Counter()
    for step, question in recording.questions():
        drawn = demo.part_at(recording.trace[step]).graph.needs
        assert all(choice.spot[1] in drawn for choice in question.choices if choice.spot)
        places[question.choices.index(question.answer)] += 1
    assert max(places.values()) < 0.65 * places.total()


@settings(max_examples=30)
@given(graphs)
def test_each_node_stands_in_the_band_of_its_round(graph):
    recording = run(graph, overview="parallel")
    layout, condensed = recording.demo.layout, nx.condensation(oracle(recording))
    for number, groups in enumerate(nx.topological_generations(condensed.reverse()), 1):
        band = layout.bands[-number]
        inside = {node for node, box in layout.boxes.items() if band.box.holds(box[:2])}
        assert band.title == f"Round {number}"
        assert inside == {node for group in groups for node in condensed.nodes[group]["members"]}
    assert {mark.tone for mark in picture(recording, 0).nodes.values()} <= {Tone.PLAIN}


@pytest.mark.parametrize(
    "options", [{}, {"overview": "cut"}, {"demo": "rebuild", "changed": ["א"]}]
)
def test_right_to_left_names_are_isolated_wherever_they_are_spoken_of(options):
    recording = run("top: א\nא: ב\nב: ג\nג: א", **options)
    texts = [recording.caption(now).text for now in recording.trace]
    texts += [line for now in recording.trace for line in picture(recording, now.index).lines]
    for _, question in recording.questions():
        texts += [question.prompt, question.why, *(choice.label for choice in question.choices)]
    assert "א" in "".join(texts)
    assert not re.search("[אבג]", re.sub("\u2068[אבג]\u2069", "", "".join(texts)))
