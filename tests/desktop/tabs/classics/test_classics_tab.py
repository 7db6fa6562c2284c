"""The Classics tab, by clicks and keys."""

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from driving import LEFT, caption, choose, click, click_spot, position_of, press, settle, type_into
from recursion_core.lessons.demos import DEMOS, demo_type
from recursion_core.progress import Progress
from recursion_core.tracing import Scene
from recursion_desktop.drawing.canvas import Canvas
from recursion_desktop.drawing.theme import THEMES
from recursion_desktop.pages.overlays import paint_stage
from recursion_desktop.stages.prepared import prepare_scenes

CLASSICS = [name for name, topic in DEMOS.items() if topic == "classics"]


@pytest.fixture
def tab(open_window):
    return open_window("classics").tabs["classics"]


def result(tab):
    return tab.workspace.recording.trace.result


def notice(tab):
    return tab.notice.text


def test_each_demo_shows_its_own_controls_in_one_row(tab):
    earlier = []
    for name in CLASSICS:
        choose(tab.topic, demo_type(name).topic)
        assert tab.workspace.scenes[0].demo == name
        widgets = tab.current.widgets
        assert all(widget.isVisible() and widget.x() < tab.tools.view.x() for widget in widgets)
        assert not any(widget.isVisible() for widget in earlier)
        earlier += widgets
        assert tab.tools.predict.y() == tab.topic.y()


def test_bad_input_keeps_the_picture_and_a_demo_keeps_its_input(tab):
    type_into(tab.current.fields["key"], "47")
    type_into(tab.current.fields["items"], "3 1 2")
    assert "needs a sorted list" in notice(tab)
    assert result(tab) == 14
    choose(tab.topic, "Karatsuba")
    choose(tab.topic, "Binary search")
    assert (result(tab), tab.current.fields["key"].text()) == (14, "47")
    press(tab.window(), "Ctrl+Z")
    assert (tab.workspace.scenes[0].demo, tab.topic.text()) == ("karatsuba", "Karatsuba")


def test_two_matrices_can_change_size_one_after_the_other(tab):
    choose(tab.topic, "Strassen")
    type_into(tab.current.fields["x"], "1 2; 3 4")
    choose(tab.current.pickers["schoolbook"], "8 products")
    assert "2 columns" in notice(tab)
    assert tab.current.pickers["schoolbook"].text() == "7 products"
    type_into(tab.current.fields["y"], "5\t6\n7\t8")
    assert result(tab).rows == [[19, 22], [43, 50]]


def test_an_opened_file_survives_a_change_to_another_field(tab, tmp_path):
    (tmp_path / "cities.txt").write_text("Lima\nNew York\nOslo\n")
    tab.open_file(tmp_path / "cities.txt")
    settle()
    assert "The items are words" in notice(tab)
    type_into(tab.current.fields["key"], "Oslo")
    assert result(tab) == 2
    (tmp_path / "long.txt").write_text("1 " * 100_001)
    tab.open_file(tmp_path / "long.txt")
    settle()
    assert "limit of 200,000 characters" in notice(tab)


def test_a_picked_folder_is_held_in_the_scene(tab, tmp_path, monkeypatch):
    (tmp_path / "top" / "inner").mkdir(parents=True)
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path / "top"))
    choose(tab.topic, "Folder")
    click(tab.current.choose)
    (tmp_path / "top" / "inner").rmdir()
    choose(tab.tools.break_it, "The depth never")
    assert result(tab) == ["top/", "inner/"]


def test_compare_sets_two_shapes_side_by_side(tab):
    choose(tab.tools.compare, "This shape against ternary")
    choose(tab.tools.view, "call tree")
    assert [view.title for view in tab.playback.stage_views] == [
        "Linear recursion: Binary search",
        "Ternary recursion: Karatsuba",
    ]
    type_into(tab.current.fields["key"], "2")
    assert (len(tab.workspace.scenes), result(tab)) == (1, 0)


def test_a_ko_is_played_by_clicking_and_the_recapture_is_stopped(tab):
    choose(tab.topic, "Go")
    moves = tab.current.fields["moves"]
    for point in (1, 13, 12, 11):
        click_spot(tab.playback.stage_view, ("point", point))
    assert moves.text() == "B5 D3 C3 B3"
    assert "the move is forbidden" in caption(tab)
    click_spot(tab.playback.stage_view, ("point", 12))
    assert "C3 is already taken" in notice(tab)
    click_spot(tab.playback.stage_view, ("point", 24))
    choose(tab.current.board, "Pass")
    assert moves.text() == "B5 D3 C3 E1 pass"
    press(tab.window(), "Ctrl+Z")
    settle()
    assert (moves.text(), tab.playback.now.count("play")) == ("B5 D3 C3 E1", 4)
    press(tab.window(), "Ctrl+Shift+Z")
    assert moves.text() == "B5 D3 C3 E1 pass"


def test_no_click_is_lost_while_the_one_before_is_being_recorded(tab):
    choose(tab.topic, "Go")
    view = tab.playback.stage_view
    for place in [position_of(view, ("point", point)) for point in (0, 4, 24)]:
        QTest.mouseClick(view, LEFT, pos=place)
    settle()
    assert tab.workspace.scenes[0].options["moves"] == "A5 E5 E1"


def test_a_go_board_is_set_up_by_clicking(tab):
    choose(tab.topic, "Go")
    choose(tab.current.board, "Empty board", "3×3")
    choose(tab.current.board, "A click sets up a white")
    for point in (1, 3, 8, 8):
        click_spot(tab.playback.stage_view, ("point", point))
    assert tab.workspace.scenes[0].options["board"] == ".O./O../..."
    choose(tab.current.board, "A click sets up a black")
    click_spot(tab.playback.stage_view, ("point", 0))
    assert "impossible" in notice(tab)
    choose(tab.current.board, "A click plays")
    click_spot(tab.playback.stage_view, ("point", 0))
    assert "suicide" in notice(tab)


def test_a_growth_chart_says_what_doubling_the_size_does(tab):
    choose(tab.topic, "Strassen")
    choose(tab.tools.view, "growth")
    assert "needs 7 times the multiplications, and the schoolbook 8 times" in caption(tab)


def test_a_picture_that_shrinks_for_the_largest_text_is_still_clicked_where_it_is_drawn(tab):
    choose(tab.topic, "Go")
    press(tab.window(), *["Ctrl++"] * 12)
    view = tab.playback.stage_view
    places = [position_of(view, ("point", point)) for point in (6, 7)]
    black, white = (view.grab().toImage().pixelColor(place).lightness() for place in places)
    assert black < 60 and white > 240


AWKWARD = [
    Scene("binary-search", {"items": "7", "key": "9"}),
    Scene("binary-search", {"items": " ".join(f"{'w' * 30}{c}" for c in "abcdef"), "key": "a"}),
    Scene("prime", {"number": "0"}),
    Scene("tree-traversal", {"tree": " ".join(str(n * 37 % 101) for n in range(101))}),
    Scene("folder-traversal", {"paths": []}),
    Scene("folder-traversal", {"paths": [f"{n % 30}/{'a/' * (n % 9)}{n}" for n in range(90)]}),
    Scene("exploration", {"graph": "a -> a"}),
    Scene("karatsuba", {"x": "0", "y": "7"}),
    Scene("karatsuba", {"x": "10", "y": "1000000007"}),
    Scene("strassen", {"x": "2", "y": "0.5"}),
    Scene("go-repetition", {"moves": "A1 pass A2 pass B1 pass C1 pass D1 E2 D2 pass"}),
]


@pytest.mark.parametrize("name", CLASSICS)
def test_examples_and_awkward_inputs_paint_and_their_questions_can_be_clicked(name):
    kind, area = demo_type(name), QRectF(0, 0, 640, 480)
    scenes = [kind.example(**changes) for changes in kind.examples.values()]
    image = QImage(640, 480, QImage.Format.Format_RGB32)
    for scene in scenes + [scene for scene in AWKWARD if scene.demo == name]:
        (each,) = prepare_scenes((scene,), "", Progress())
        recording = each.recording
        questions = dict(list(recording.questions(stop=300))[::3])
        for step in {
            *questions,
            *range(0, recording.last, recording.last // 12 + 1),
            recording.last,
        }:
            with QPainter(image) as painter:
                canvas = Canvas(painter, THEMES["dark"], area)
                paint_stage(canvas, area, each.stage, recording.at(step), 0.5)
            assert each.stage.describe(recording.at(step))
            if step in questions:
                wanted = {choice.spot for choice in questions[step].choices} - {None}
                assert wanted <= {spot.key for spot in canvas.spots}


def test_a_graph_file_opened_from_the_graph_demo_stays_here(open_window, tmp_path):
    window = open_window("classics")
    choose(window.tab.topic, "Graph")
    (tmp_path / "two.dot").write_text("digraph { p -> q }")
    window.open_path(tmp_path / "two.dot")
    settle()
    assert window.settings.tab == "classics"
    assert "q" in window.tab.workspace.scenes[0].options["graph"]
