"""Hand-made trees: typing, editing, generating and ordering them."""

import pytest
from PySide6.QtTest import QTest

from driving import (
    LEFT,
    caption,
    choose,
    click,
    click_spot,
    position_of,
    settle,
    type_into,
)
from driving_game_trees import click_node, enter, keys, shown, tips
from recursion_desktop.drawing.canvas import Canvas
from recursion_desktop.drawing.stage import GoTo
from recursion_desktop.drawing.text import LEGIBLE
from recursion_desktop.stages.game_trees.hand_made import Place


@pytest.fixture
def drawn(monkeypatch):
    """Paints the stage, and returns each piece of text with its size."""
    texts, text = [], Canvas.text

    def note(canvas, words, at, size, *more, **style):
        texts.append((words, size))
        return text(canvas, words, at, size, *more, **style)

    def paint(tab):
        texts.clear()
        tab.playback.stage_view.repaint()
        return list(texts)

    monkeypatch.setattr(Canvas, "text", note)
    return paint


def test_every_example_opens_with_its_controls_on_one_line(tab):
    for title, scene in tab.examples().items():
        choose(tab.examples_button, title)
        assert tab.workspace.scenes[0].demo == scene.demo
        assert not tab.notice.is_error
        assert tab.controls.height() < 2 * tab.examples_button.height()


def test_the_pruning_example_is_legible_whole_and_keeps_d_secret(tab, drawn):
    choose(tab.examples_button, "Negamax pruning: a, b, c, d")
    for key, values in (("Home", set()), ("End", {"−19", "≤−3"})):
        keys(tab, key)
        texts = drawn(tab)
        words = [words for words, _ in texts]
        assert min(size for words, size in texts if words[-1:].isdigit()) >= LEGIBLE
        assert sum(word.lstrip("−≤").isdigit() for word in words) == 28 + 5 * bool(values)
        assert {"a", "b", "c", "d", "Alice", "Bob", *values} <= set(words)
        assert not any("−20" in word for word in words)


def test_a_bad_tree_leaves_the_picture_and_the_text(tab):
    type_into(tab.trees.field, "[[1, 2], 3]")
    type_into(tab.trees.field, "[[1, 2], 3")
    assert "character 1 is never closed" in tab.notice.text
    assert (shown(tab), tab.trees.field.text()) == ("[[1, 2], 3]", "[[1, 2], 3")


def test_a_complaint_stands_beside_the_field(tab):
    type_into(tab.trees.field, "[1, x]")
    field, notice = (w.mapTo(tab, w.rect().topLeft()).y() for w in (tab.trees.field, tab.notice))
    assert 0 < field - notice < 2 * tab.trees.field.height()


def test_long_labels_get_the_room_to_stay_legible(tab, drawn):
    type_into(tab.trees.field, str([[-123456] * 3] * 4))
    sizes = [size for words, size in drawn(tab) if words == "−123456"]
    assert len(sizes) == 12
    assert min(sizes) >= LEGIBLE


def test_edit_and_practice_take_the_tree_that_is_still_being_recorded(tab):
    for button, text in ((tab.trees.practise, "[1, 2]"), (tab.trees.edit, "[3, 4]")):
        tab.workspace.change(tree=text)
        QTest.mouseClick(button, LEFT)
        settle()
        assert shown(tab) == text
        tab.workspace.choose_stage("game tree")
        settle()


def test_editing_begins_at_the_first_leaf_from_a_comparison_too(tab):
    type_into(tab.trees.field, "[[1, 2], 3]")
    choose(tab.tools.compare, "Minimax against")
    keys(tab, "End")
    click(tab.trees.edit)
    enter(tab, "7")
    assert shown(tab) == "[[7, 2], 3]"
    click_node(tab, 1)
    assert "estimate" in caption(tab)


def test_only_the_mistake_that_needs_a_window_is_left_behind_for_minimax(tab):
    for title, kept in (("Both players", "sides"), ("α and β", None)):
        choose(tab.switches, "Alpha-beta")
        choose(tab.tools.break_it, title)
        choose(tab.switches, "Minimax")
        assert tab.workspace.scenes[0].mistake == kept


def test_editing_on_the_stage_can_be_undone_and_redone(tab):
    editor, states = tab.trees.editor, []
    type_into(tab.trees.field, "[[1, 2], 3]")
    click(tab.trees.edit)
    for act, expected in [
        (lambda: enter(tab, "-7"), "[[-7, 2], 3]"),
        (lambda: enter(tab, "8"), "[[-7, 8], 3]"),
        (lambda: click(editor.add_child), "[[-7, 8], [3]]"),
        (lambda: click(editor.earlier), "[b: [3], a: [-7, 8]]"),
        (lambda: (click_node(tab, 2, 1), keys(tab, "X")), "[b: [3], a: [8]]"),
    ]:
        states.append(shown(tab))
        act()
        assert shown(tab) == tab.trees.field.text() == expected
    for state in reversed(states):
        keys(tab, "Ctrl+Z")
        assert shown(tab) == state
    keys(tab, "Ctrl+Shift+Z")
    assert shown(tab) == states[1]
    keys(tab, "PgDown")
    assert (tab.player.step, editor.isVisible()) == (1, False)


def test_edits_made_faster_than_they_are_drawn_all_count(tab):
    type_into(tab.trees.field, "[1]")
    click(tab.trees.edit)
    click_node(tab)
    for _ in range(3):
        QTest.mouseClick(tab.trees.editor.add_child, LEFT)
    settle()
    assert shown(tab) == "[1, 0, 0, 0]"


def test_a_tall_tree_slides_to_the_leaf_being_edited(tab):
    type_into(tab.trees.field, "[" * 12 + "5" + "]" * 12)
    click(tab.trees.edit)
    click_node(tab, *[1] * 12)
    enter(tab, "6")
    assert tab.workspace.recording.trace.result == 6


def test_a_node_is_dragged_among_its_siblings(tab):
    type_into(tab.trees.field, "[1, 2, 3]")
    click(tab.trees.edit)
    view = tab.playback.stage_view
    start, end = position_of(view, Place((1,))), position_of(view, Place((3,)))
    QTest.mousePress(view, LEFT, pos=start)
    QTest.mouseMove(view, end)
    QTest.mouseRelease(view, LEFT, pos=end)
    settle()
    assert shown(tab) == "[2, 3, 1]"


def test_generating(tab):
    generator = tab.trees.generator
    click(tab.trees.generate)
    choose(generator.branching, "3")
    first = shown(tab)
    assert tab.workspace.recording.demo.leaves == 27
    click(generator.another)
    assert shown(tab) != first
    type_into(generator.seed, "1")
    assert shown(tab) == first
    choose(generator.levels, "9")
    assert "limit is 5,000" in tab.notice.text
    assert shown(tab) == first


def test_changing_the_notation_keeps_the_game(tab):
    type_into(tab.trees.field, "[[1, 2], 3]")
    choose(tab.switches, "Negamax")
    assert tab.trees.field.text() == "[[-1, -2], 3]"
    keys(tab, "End")
    assert "leaf 2, worth 3 to Alice" in caption(tab)


def test_the_best_order_against_the_worst(tab):
    choose(tab.examples_button, "Alpha-beta: the order matters")
    choose(tab.tools.compare, "Best order against worst")
    keys(tab, "End")
    counters = [bar.counters.partition("  ")[0] for bar in tab.playback.captions]
    assert counters == ["5 of 9 leaves", "9 of 9 leaves"]


def test_the_true_value_of_d_is_shown_only_on_request(tab):
    choose(tab.examples_button, "Negamax pruning: a, b, c, d")
    keys(tab, "End")
    view = tab.playback.stage_view
    assert "−20" not in tips(tab) + view.accessibleDescription()
    click_spot(view, "True values")
    assert tab.player.at_end
    assert "really −20" in tips(tab)


def test_the_true_values_button_keeps_clear_of_the_root_and_its_heading(tab):
    choose(tab.examples_button, "Negamax pruning: a, b, c, d")
    keys(tab, *["Ctrl++"] * 8, "End")
    view = tab.playback.stage_view
    view.repaint()
    root, button = view.spot_of(GoTo(1)).rect, view.spot_of("True values").rect
    assert button.top() >= root.top() - 4  # The heading ends above that.
    assert button.left() > root.right()


def test_true_values_are_offered_when_only_the_second_of_a_pair_prunes(tab):
    choose(tab.examples_button, "Negamax pruning: a, b, c, d")
    choose(tab.tools.compare, "Minimax against")
    keys(tab, "End")
    click_spot(tab.playback.stage_view, "True values")
    assert any("really −20" in spot.tip for spot in tab.playback.stage_views[1].spots)
