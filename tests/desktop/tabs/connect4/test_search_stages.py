"""A Connect 4 search in the real window."""

import re
from itertools import product

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from driving import caption, choose, click, click_spot, press, settle
from proofreading import painted
from recursion_core.tracing import Scene
from recursion_desktop.drawing.canvas import Canvas
from recursion_desktop.drawing.stage import GoTo
from recursion_desktop.drawing.theme import THEMES
from recursion_desktop.stages.connect4.search_study import Study


@pytest.fixture
def window(open_window):
    window = open_window("connect4")
    window.tab.workspace.load(Scene("connect4-search").but(moves="44", depth=2))
    settle()
    return window


def tips(tab):
    view = tab.playback.stage_view
    view.repaint()
    return [spot.tip for spot in view.spots]


def test_stepping_to_a_cut_gives_its_reason_and_draws_it(window):
    tab = window.tab
    for _ in range(tab.workspace.recording.demo.tree.cuts[0] - 1):
        press(window, "Right")
    assert not any("Cut" in tip for tip in tips(tab))
    press(window, "PgDown")
    assert caption(tab) == (
        "Cut: this position is worth ≤0 to Red, who already has 0 elsewhere, "
        "so 5 moves are skipped."
    )
    assert sum("Cut" in tip for tip in tips(tab)) == 5
    frames = tab.playback.now.frames()
    details = [
        tab.workspace.recording.frame_details(frame, tab.playback.now)[:2] for frame in frames
    ]
    assert details == [["α = 0", "β = 0"], ["α = 0", "β = ∞"]]


def test_a_click_on_a_node_goes_to_its_call(window):
    tab = window.tab
    tree = tab.workspace.recording.demo.tree
    press(window, "End")
    click_spot(tab.playback.stage_view, GoTo(tree.children(tree.root)[2].first))
    assert caption(tab).startswith("Red tries column 5.")


def test_the_tree_zooms_and_its_nodes_can_still_be_clicked(window):
    tab, view = window.tab, window.tab.playback.stage_view
    tree = tab.workspace.recording.demo.tree
    key = GoTo(tree.best_line(tab.workspace.recording.last)[1].first)
    tab.player.seek(key.step + 1)
    view.repaint()
    before = view.spot_of(key).rect.width()
    press(window, "+", "+")
    view.repaint()
    view.repaint()
    assert view.spot_of(key).rect.width() > 1.5 * before
    click_spot(view, key)
    assert tab.player.step == key.step


def test_a_narrow_tree_shows_every_column_or_says_how_many_it_does_not(window, monkeypatch):
    stage, words = window.tab.playback.prepared[0].stage, []
    monkeypatch.setattr(Canvas, "text", lambda _, text, *more, **how: words.append(text))
    for width, columns, sign in ((330, 7, []), (270, 4, ["→", "+3"])):
        image, area = QImage(width, 500, QImage.Format.Format_RGB32), QRectF(0, 0, width, 500)
        with QPainter(image) as painter:
            canvas = Canvas(painter, THEMES["light"], area)
            stage.paint(canvas, area, stage.trace[1], 1)
        assert len(canvas.spots) == 1 + columns
        assert [word for word in words if word[:1] in ("→", "+")] == sign


def test_a_glide_shows_the_same_tree_as_the_rest_after_it(window):
    view, recording = window.tab.playback.stage_view, window.tab.workspace.recording
    for zoom, step in product((1, 2), recording.demo.tree.cuts[:2]):
        view.zoom_to(zoom)
        pictures = []
        for t in (1, 1, 0.3, 0.6):  # The first lets the view pan to the step.
            view.show_step(recording.at(step), t)
            pictures.append((view.grab().toImage(), view.spots))
        assert pictures[1] == pictures[2] == pictures[3]


def test_undo_takes_back_a_switch(window):
    choose(window.tab.search.depth, "3")
    press(window, "Ctrl+Z")
    assert window.tab.workspace.recording.demo.depth == 2


def test_the_switches_change_the_work_and_not_the_value(window):
    tab = window.tab
    choose(tab.search.depth, "4")
    work, values = [], set()
    for switch in ("Minimax", "Remember", "Alpha-beta", "Left to right", "Negamax"):
        choose(tab.search.switches, switch)
        press(window, "End")
        values.add(re.search("worth (.*) to Red", caption(tab))[1])
        work.append(tab.playback.now.count("call"))
    assert len(values) == 1
    minimax, remembering, centre, left, negamax = work
    assert 2801 == minimax > remembering > left == negamax > centre


def test_compare_runs_two_searches_on_one_position(window):
    tab = window.tab
    choose(tab.tools.compare, "Minimax against alpha-beta")
    press(window, "End")
    assert caption(tab, 0) == caption(tab, 1)
    plain, pruned = (s.recording.trace[-1].count("call") for s in tab.playback.prepared)
    assert pruned < plain == 57


def test_predict_stops_to_ask_and_then_says_why(window):
    tab = window.tab
    click(tab.tools.predict)
    said = []
    for _ in range(40):
        press(window, "PgDown")
        said.append(caption(tab))
    assert any(text.startswith("What value comes up from this position") for text in said)
    assert any(text.startswith("Can this branch be cut?") for text in said)
    assert any("No cut: α = 0 and β = 1" in text for text in said)


def test_a_leaf_shows_how_it_was_scored(window):
    tab = window.tab
    choose(tab.tools.view, "evaluation")
    press(window, *["Right"] * 4)
    described = tab.playback.stage_view.accessibleDescription()
    assert described == "After 4, 4. Red has 6 points and Yellow has 6."


def test_the_chart_is_measured_on_the_position(window):
    tab = window.tab
    choose(tab.tools.view, "growth")
    assert "minimax: 2,801 at 4" in tips(tab)
    assert "minimax: 137,257 at 6" not in tips(tab)  # Column 4 fills after four more discs.
    assert caption(tab).startswith("At depth 6 minimax visits ")
    assert "It still is" in tab.playback.prepared[0].stage.growth.findings()[1][1]


def test_a_mistake_is_found_out_in_either_notation(window):
    tab = window.tab
    choose(tab.search.depth, "3")
    choose(tab.tools.break_it, "Both players maximise")
    for notation in ("Max/min", "Negamax"):
        choose(tab.search.switches, notation)
        press(window, "End")
        assert re.fullmatch(r"Wrong: it picks .*; a correct search .*returns −?\d+\.", caption(tab))


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080)])
def test_the_large_board_is_large_and_every_row_says_whose_it_is(open_window, monkeypatch, size):
    boards = []
    monkeypatch.setattr(Study, "paint_board", lambda self, canvas, area, t: boards.append(area))
    tab = open_window("connect4", size).tab
    tab.workspace.load(Scene("connect4-search"), at=102)
    settle()
    view = tab.playback.stage_view
    _, canvas = painted(view.stage.paint, view.now, 1, area=view.bounds)
    assert min(boards[-1].size().toTuple()) > view.bounds.height() * 0.4
    said = [text for text, _, _ in canvas.texts if text in ("max", "min")]
    assert said == ["max", "min", "max", "min"]
