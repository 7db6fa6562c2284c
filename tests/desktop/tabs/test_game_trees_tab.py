"""The Game Trees tab, by clicks and keys."""

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from driving import (
    LEFT,
    caption,
    choose,
    click,
    click_spot,
    position_of,
    press,
    settle,
    type_into,
    wait_until,
)
from recursion_core.games.live import Move
from recursion_core.games.tictactoe.board import read_board
from recursion_core.games.trees.examples import examples
from recursion_core.games.trees.text import write_tree
from recursion_core.lessons.lesson import Slide, View
from recursion_core.progress import Progress
from recursion_core.tracing import Scene
from recursion_desktop.drawing.canvas import Canvas
from recursion_desktop.drawing.stage import GoTo
from recursion_desktop.drawing.text import LEGIBLE
from recursion_desktop.playback.staging import stage_scenes
from recursion_desktop.tabs.game_trees import grid
from recursion_desktop.tabs.game_trees.hand_made import Place
from recursion_desktop.tabs.game_trees.tictactoe_search import Square


@pytest.fixture
def tab(open_window):
    return open_window("game_trees").tab


@pytest.fixture
def drawn(monkeypatch):
    """Paints the stage, and returns each piece of text with its size."""
    texts, text = [], Canvas.text

    def note(canvas, words, at, size, *more, **style):
        texts.append((words, size))
        return text(canvas, words, at, size, *more, **style)

    def paint(tab):
        texts.clear()
        tab.theatre.stage_view.repaint()
        return list(texts)

    monkeypatch.setattr(Canvas, "text", note)
    return paint


def keys(tab, *names):
    press(tab.window(), *names)


def enter(tab, *values):
    """Type each into whatever has the focus."""
    for value in values:
        QTest.keyClicks(QApplication.focusWidget(), value)
        keys(tab, "Return")


def shown(tab):
    return write_tree(tab.recording.demo.shown)


def click_node(tab, *path):
    click_spot(tab.theatre.stage_view, Place(path))


def tips(tab):
    tab.theatre.stage_view.repaint()
    return "\n".join(spot.tip for spot in tab.theatre.stage_view.spots)


# Hand-made trees


def test_every_example_opens_with_its_controls_on_one_line(tab):
    for title, scene in tab.examples().items():
        choose(tab.examples_button, title)
        assert tab.scenes[0].demo == scene.demo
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
    assert 0 < notice - field < 2 * tab.trees.field.height()


def test_long_labels_get_the_room_to_stay_legible(tab, drawn):
    type_into(tab.trees.field, str([[-123456] * 3] * 4))
    sizes = [size for words, size in drawn(tab) if words == "−123456"]
    assert len(sizes) == 12
    assert min(sizes) >= LEGIBLE


def test_edit_and_practice_take_the_tree_that_is_still_being_recorded(tab):
    for button, text in ((tab.trees.practise, "[1, 2]"), (tab.trees.edit, "[3, 4]")):
        tab.change(tree=text)
        QTest.mouseClick(button, LEFT)
        settle()
        assert shown(tab) == text
        tab.choose_stage("game tree")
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
        assert tab.scenes[0].mistake == kept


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
    assert tab.recording.trace.result == 6


def test_only_a_tree_that_fits_the_page_is_a_blank_to_fill_in():
    blanks = {
        title: stage_scenes((scene,), "", Progress())[0].stage.fill_in
        for title, scene in examples().items()
    }
    assert [title for title in blanks if not blanks[title]] == [
        "Negamax pruning: two levels deeper"
    ]


def test_a_node_is_dragged_among_its_siblings(tab):
    type_into(tab.trees.field, "[1, 2, 3]")
    click(tab.trees.edit)
    view = tab.theatre.stage_view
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
    assert tab.recording.demo.leaves == 27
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
    counters = [bar.counters.partition("  ")[0] for bar in tab.theatre.captions]
    assert counters == ["5 of 9 leaves", "9 of 9 leaves"]


def test_the_true_value_of_d_is_shown_only_on_request(tab):
    choose(tab.examples_button, "Negamax pruning: a, b, c, d")
    keys(tab, "End")
    view = tab.theatre.stage_view
    assert "−20" not in tips(tab) + view.accessibleDescription()
    click_spot(view, "True values")
    assert tab.player.at_end
    assert "really −20" in tips(tab)


def test_the_true_values_button_keeps_clear_of_the_root_and_its_heading(tab):
    choose(tab.examples_button, "Negamax pruning: a, b, c, d")
    keys(tab, *["Ctrl++"] * 8, "End")
    view = tab.theatre.stage_view
    view.repaint()
    root, button = view.spot_of(GoTo(1)).rect, view.spot_of("True values").rect
    assert button.top() >= root.top()
    assert button.left() > root.right()


def test_true_values_are_offered_when_only_the_second_of_a_pair_prunes(tab):
    choose(tab.examples_button, "Negamax pruning: a, b, c, d")
    choose(tab.tools.compare, "Minimax against")
    keys(tab, "End")
    click_spot(tab.theatre.stage_view, "True values")
    assert any("really −20" in spot.tip for spot in tab.theatre.stage_views[1].spots)


# Practice


def test_practice_by_keyboard(tab):
    choose(tab.examples_button, "Negamax pruning: a, b, c, d")
    click(tab.trees.practise)
    enter(tab, "-19", "-2", "5", "-20", "-5")
    assert caption(tab).startswith("✗ A cut is missing at d")
    keys(tab, "X", "Up", "Up")
    enter(tab, "<=")
    assert "is not a number" in tab.notice.text
    enter(tab, "-3")
    assert caption(tab) == "✓ Every value and every cut is right."
    assert not tab.notice.text


def test_the_keys_work_the_model_answer_and_then_return_to_typing(tab):
    type_into(tab.trees.field, "[4, 7]")
    click(tab.trees.practise)
    keys(tab, "PgDown", "Right")
    assert tab.player.step == 2
    keys(tab, "Home")
    enter(tab, "7")
    assert caption(tab) == "✓ Every value is right."


def test_practice_by_mouse_and_the_model_answer(tab):
    practice = tab.trees.practice
    type_into(tab.trees.field, "[[3, 5], [2, 9]]")
    choose(tab.switches, "Alpha-beta")
    click(tab.trees.practise)
    choose(practice.choose, "5")
    click(practice.check)
    assert "a is 3, not 5: Bob moves there and takes the smallest child" in caption(tab)
    choose(practice.choose, "3")
    click_node(tab, 2, 2)
    click(practice.answer)
    assert caption(tab).startswith("Alice picks a")
    click(practice.answer)
    click_node(tab, 2)
    choose(practice.choose, "At most", "≤2")
    choose(practice.choose, "3")
    assert caption(tab) == "✓ Every value and every cut is right."
    click(practice.restart)
    assert not practice.sheet.values
    keys(tab, "Ctrl+Z")
    assert len(practice.sheet.values) == 3


def test_the_zoom_buttons_that_a_moving_pointer_brings_cover_no_leaf(tab):
    view = tab.theatre.stage_view
    type_into(tab.trees.field, "[[3, 5], [2, 9]]")
    choose(tab.switches, "Alpha-beta")
    click(tab.trees.practise)
    QTest.mouseMove(tab.window().windowHandle(), view.mapTo(tab.window(), view.rect().center()))
    assert "Zoom" in tips(tab)
    click_node(tab, 2, 2)
    assert tab.trees.practice.sheet.cuts == {(2, 2)}


def test_what_has_just_been_typed_gets_the_next_press(tab):
    tab.trees.field.selectAll()
    QTest.keyClicks(tab.trees.field, "[4, 7]")
    keys(tab, "PgDown")
    assert (shown(tab), tab.player.step) == ("[4, 7]", 1)
    click(tab.trees.edit)
    QTest.keyClicks(tab.trees.editor.field, "9")
    keys(tab, "PgDown")
    assert (shown(tab), tab.player.step) == ("[9, 7]", 1)


def test_a_slide_can_be_a_practice(tab):
    slide = Slide((Scene("game-tree", {"tree": "[4, 7]"}),), view=View(stage="practice"))
    tab.show_slide(slide, stage_scenes(slide.scenes, "practice", Progress()))
    tab.set_presenting(True)
    click_node(tab)
    enter(tab, "7")
    assert caption(tab) == "✓ Every value is right."


# Tic-tac-toe


def wait_for_reply(tab):
    wait_until(lambda: not (tab.thinking or tab.loading))
    settle()


def test_playing_by_mouse_key_and_clicker_then_asking_why(tab):
    choose(tab.subject, "Tic-tac-toe game")
    view = tab.theatre.stage_view
    click_spot(view, Move(1))
    wait_for_reply(tab)
    keys(tab, "5")
    assert "the centre, is taken" in tab.notice.text
    keys(tab, "9")
    wait_for_reply(tab)
    assert tab.game.moves == "1592"
    while tab.choices.pointed != Move(3):
        keys(tab, "PgUp")
    keys(tab, "PgDown")
    wait_for_reply(tab)
    assert caption(tab).endswith("O has three in a row and wins.")
    click_spot(view, "Why?")
    keys(tab, "End")
    assert caption(tab).startswith("O picks the bottom middle")
    keys(tab, "Backspace", "Ctrl+Z")
    assert tab.game.moves == "1592"
    click_spot(view, "Game tree")
    assert tab.boards.field.text() == "XO./.O./..X"


def test_the_class_is_not_asked_to_move_when_the_computer_starts(tab):
    choose(tab.examples_button, "Tic-tac-toe: the computer starts")
    assert caption(tab) == "The computer is X, and moves first."
    keys(tab, "PgDown")
    wait_for_reply(tab)
    assert caption(tab).endswith("O is to move.")


def test_a_digit_pressed_on_the_way_back_to_the_game_is_a_move(tab):
    choose(tab.subject, "Tic-tac-toe tree")
    keys(tab, "Backspace", "5")
    wait_for_reply(tab)
    assert tab.game.moves == "51"
    assert not tab.notice.text


def test_controls_are_withdrawn_while_another_subject_is_on_its_way(tab):
    def offered():
        return tab.trees.bar.isVisible(), tab.switches.isEnabled()

    tab.load(Scene("tictactoe-search"))
    assert offered() == (False, False)
    tab.jobs.cancel()
    assert offered() == (True, True)


def test_an_impossible_draft_is_dropped_on_moving_on(tab):
    choose(tab.examples_button, "Tic-tac-toe: the quickest win")
    keys(tab, "8")
    keys(tab, "9", "PgDown")
    assert tab.boards.field.text() == "XOO/X../.X."
    keys(tab, "Home", "9")
    choose(tab.examples_button, "Tic-tac-toe: a fork")
    assert caption(tab).startswith("X is to move")


def test_a_nearly_empty_board_is_passed_through_without_a_long_recording(tab):
    choose(tab.subject, "Tic-tac-toe tree")
    QTest.mouseClick(tab.boards.clear, LEFT)
    assert tab.theatre.stage_view.stage.draft == 0  # At once, while the search is on its way.
    settle()
    assert tab.recording.last < 100_000
    assert "remembers positions" in caption(tab)
    keys(tab, "5", "1", "1")
    options = tab.recording.demo.options
    assert (options.board, options.search, options.remember) == ("O../.X./...", "minimax", False)
    choose(tab.switches, "Remember")
    keys(tab, "1", "9", "9")
    assert tab.recording.demo.options.remember


def test_a_win_is_not_struck_through_before_the_search_finds_it(tab, monkeypatch):
    struck = []
    monkeypatch.setattr(grid, "winning_lines", lambda board: struck.append(board) or ())
    choose(tab.subject, "Tic-tac-toe tree")
    type_into(tab.boards.field, "XOX/OXO/.XO")
    won = read_board("XOX/OXO/XXO")
    for found in (False, True):
        keys(tab, "PgDown")
        tab.theatre.stage_view.repaint()
        assert (won in struck) == found


def test_the_current_board_keeps_its_background_in_the_dark(tab):
    tab.window().set_theme("dark")
    choose(tab.subject, "Tic-tac-toe tree")
    keys(tab, "PgDown")
    view = tab.theatre.stage_view
    view.repaint()
    root = view.spot_of(GoTo(1)).rect
    empty_square = view.position_of(root.center() - QPointF(0, 12)).toPoint()
    assert view.grab().toImage().pixelColor(empty_square) == view.theme.card


def test_a_position_is_set_up_by_clicks_through_impossible_ones(tab):
    boards = tab.boards
    choose(tab.subject, "Tic-tac-toe tree")
    type_into(boards.field, "XXX/OOO/...")
    assert "Both X and O" in tab.notice.text
    type_into(boards.field, "XOO/X../...")
    keys(tab, "End")
    click(boards.set_up)
    click_spot(tab.theatre.stage_view, Square(9))
    click_spot(tab.theatre.stage_view, Square(8))
    assert "X has 4 marks and O has 2" in caption(tab)
    assert tab.scenes[0].options["board"] == "XOO/X../..X"
    keys(tab, "8", "1", "Ctrl+Z")
    assert tab.scenes[0].options["board"] == boards.field.text() == "XOO/X../.OX"
    click(boards.play)
    keys(tab, "7")
    assert caption(tab).endswith("X has three in a row and wins.")
