"""An exam's conventions, the view of all leaves, and what a waiting question hides."""

from itertools import combinations, islice

import pytest
from PySide6.QtCore import QRectF

from driving import caption, choose, click, press, type_into
from proofreading import painted
from recursion_core.games.trees.examples import examples
from recursion_core.games.trees.text import read_tree
from recursion_core.lessons.demos import record_scene
from recursion_core.progress import Progress
from recursion_core.tracing import Scene
from recursion_desktop.drawing.canvas import inset
from recursion_desktop.stages.catalogue import stage_type
from recursion_desktop.stages.game_trees.leaf_grid import place_nodes

DEEP = examples()["Negamax pruning: two levels deeper"]


def staged(scene, name=""):
    recording = record_scene(scene)
    return stage_type(recording, name)(recording, Progress())


def words(stage, now):
    return [text for text, _, _ in painted(stage.paint, now, 1)[1].texts]


def test_a_root_named_min_is_offered_the_switch(window, tab):
    type_into(tab.trees.field, "min: [[4,11,7],[19,1,2],[12,3,5]]")
    assert "searched as MAX" in tab.notice.text
    click(tab.notice.button)
    press(window, "End")
    assert (caption(tab), tab.notice.text) == ("Bob picks a, worth 11 to Alice.", "")


def test_the_leaves_view_says_why_a_negamax_root_has_the_other_sign():
    stage = staged(Scene("game-tree", {"notation": "negamax"}), "all leaves")
    assert {"≥5 to Alice, negated:", "≤−5"} <= set(words(stage, stage.trace[30]))


def test_the_menu_sets_each_convention(window, tab):
    choose(tab.switches, "MIN at the root")
    choose(tab.switches, "▲▼")
    choose(tab.switches, "Players", "Other names")
    type_into(tab.trees.names.low, "Raj")
    said = words(tab.workspace.prepared[0].stage, tab.playback.now)
    assert said.index("Raj") < said.index("▼ min") < said.index("Alice") < said.index("▲ max")


def test_all_leaves_counts_what_was_read_and_names_the_largest_cut():
    stage = staged(DEEP, "all leaves")
    assert not any("never read" in text for text in words(stage, stage.trace[1]))
    assert {"190 of 1,372 leaves read", "one cut: 294 never read"} <= set(
        words(stage, stage.trace[-1])
    )
    assert sum(cut.leaves for cut in stage.cuts) == 1372 - 190


def test_every_leaf_of_a_ragged_tree_has_a_place_of_its_own():
    tree, area = read_tree("[5, [[[4, 1], [7, 6, 2]], [[9, 4], 3]], [1, 2]]"), QRectF(0, 0, 200, 99)
    places = place_nodes(tree, tree.height, area)
    cells = [inset(places[path], 0.01) for path, node in tree.walk() if not node.children]
    assert all(area.contains(cell) for cell in cells)
    assert not any(one.intersects(other) for one, other in combinations(cells, 2))


@pytest.mark.parametrize("name", ["game-tree", "tictactoe-search", "connect4-search"])
def test_a_value_that_is_asked_for_is_not_drawn(name):
    stage = staged(Scene(name))
    asked = [(s, q) for s, q in islice(stage.recording.questions(), 40) if q.hides][:3]
    assert asked
    for step, question in asked:
        now = stage.recording.at(step, question)
        canvas = painted(stage.paint, now, 1)[1]
        [box] = [s.rect for s in canvas.spots if s.key == stage.spot_of(stage.tree.current(now))]
        inside = {text for text, _, rect in canvas.texts if box.contains(rect.center())}
        assert inside - {stage.demo.node_label(stage.tree.current(now))} == {"?"}
        assert "Worth" not in stage.describe(now)
