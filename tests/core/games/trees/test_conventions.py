"""MIN at the root, the players' names, and Predict's questions."""

import json
from collections import Counter

import pytest

from recursion_core.errors import InputError
from recursion_core.games.search import Notation, search
from recursion_core.games.trees.demo import TreeDemo, TreeOptions
from recursion_core.games.trees.generating import generate
from recursion_core.games.trees.text import write_tree
from recursion_core.lessons.demos import record_scene
from recursion_core.lessons.files import lesson_text
from recursion_core.lessons.lesson import Lesson, Slide
from recursion_core.tracing import Scene


def record(**options):
    return record_scene(Scene("game-tree").but(**options))


def brute_force(lists, maximises):
    if not isinstance(lists, list):
        return lists
    return (max if maximises else min)(brute_force(each, not maximises) for each in lists)


@pytest.mark.parametrize("order", ["typed", "best", "worst"])
@pytest.mark.parametrize("notation", Notation)
def test_with_min_at_the_root_every_value_and_bound_is_true(notation, order):
    for seed in range(8):
        text = write_tree(generate(2 + seed % 3, 3, seed))
        options = record(tree=text, root="min", order=order).demo.in_notation(notation)
        recording = record_scene(TreeDemo.scene(options))
        demo, value = recording.demo, brute_force(json.loads(text), maximises=False)
        assert recording.trace.result == value == search(demo.game, demo.depth, options).value
        assert recording.caption(recording.at(recording.last)).text.startswith("Bob picks")
        nodes = [demo.tree.root]
        for node in nodes:
            nodes += [child for child in demo.tree.children(node) if child.call]
            said, true = demo.tree.value(node, recording.last), demo.true_value(node).number
            holds = {"": true == said.number, "≤": true <= said.number, "≥": true >= said.number}
            assert holds[said.relation]


def test_the_players_names_replace_alice_and_bob_everywhere():
    recording = record(tree="[[9, 0], [4, 9]]", players=["Ann", "Raj"], root="min")
    said = " ".join(recording.caption(now).text for now in recording.trace)
    assert "Raj picks" in said and "Alice" not in said and "Bob" not in said


@pytest.mark.parametrize("players", [["", "B"], ["A", "A"], ["A", "Bartholomew"], ["A\n", "B"]])
def test_names_that_cannot_be_shown_are_refused(players):
    with pytest.raises(InputError, match="player"):
        record(players=players)


def test_a_scene_that_uses_no_convention_is_saved_with_only_the_released_options():
    saved = json.loads(lesson_text(Lesson("", (Slide((TreeDemo.scene(TreeOptions()),)),))))
    assert saved["format"] == 1
    assert not {"root", "players", "triangles"} & set(saved["slides"][0]["scenes"][0]["options"])


@pytest.mark.parametrize("notation", Notation)
def test_a_value_is_asked_of_the_running_call_and_its_answer_moves_about(notation):
    recording = record(tree=write_tree(generate(4, 3, 1)), search="minimax", notation=notation)
    places = Counter()
    for step, question in recording.questions():
        now = recording.at(step, question)
        assert now.call.last == question.revealed_at
        assert question.answer.label == str(now.call.result).replace("-", "−")
        assert recording.frame_details(next(now.frames()), now) == ["best = ?"]
        places[question.choices.index(question.answer)] += 1
    assert len(places) >= 3 and max(places.values()) < 0.6 * places.total()
