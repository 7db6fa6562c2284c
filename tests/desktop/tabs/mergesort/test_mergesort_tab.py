import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from driving import caption, choose, click, press, settle, type_into
from recursion_core.progress import Progress
from recursion_core.tracing import Scene
from recursion_desktop.drawing.canvas import Canvas
from recursion_desktop.drawing.theme import THEMES
from recursion_desktop.stages.mergesort.merging import Merging
from recursion_desktop.stages.prepared import prepare_scenes


@pytest.fixture
def window(open_window):
    return open_window("mergesort")


def result(tab):
    return [
        tab.workspace.recording.demo.name_of(item) for item in tab.workspace.recording.trace.result
    ]


def test_typed_items_are_sorted(window):
    type_into(window.tab.items, "2,25; −1,5")
    assert result(window.tab) == ["−1,5", "2,25"]


@pytest.mark.parametrize(
    ("text", "named"), [("", "nothing to sort"), ("1 2 <b>", "<b>"), ("1 NaN", "NaN")]
)
def test_bad_input_gets_a_sentence_and_the_picture_stays(window, text, named):
    tab = window.tab
    press(window, "PgDown", "PgDown")
    before = caption(tab)
    type_into(tab.items, text)
    assert tab.notice.is_error
    assert named in tab.notice.label.text()
    assert (caption(tab), tab.player.step) == (before, 2)
    type_into(tab.items, "2 1")
    assert not tab.notice.isVisible()


def test_a_pasted_spreadsheet_column_is_read_whole(window):
    type_into(window.tab.items, "\r\n".join(str(n) for n in range(9000, 0, -1)))
    assert result(window.tab) == [str(n) for n in range(1, 9001)]
    assert window.tab.playback.stage_view.stage.name == "bars"


def test_a_table_is_opened_and_sorted_by_a_chosen_column(window, tmp_path):
    file = tmp_path / "marks.csv"
    file.write_text("Name;Mark\nZoë;7\nAda;9\nBo;7\n", encoding="cp1252")
    window.open_path(file)
    settle()
    assert "Windows-1252" in window.tab.notice.text
    assert "sorted by" in window.tab.notice.text
    choose(window.tab.column, "Mark")
    assert result(window.tab) == ["Zoë (7)", "Bo (7)", "Ada (9)"]


@pytest.mark.parametrize(
    "text", ["5 2 4 7 1 3 2 6", "New York, Oslo, Rome, Bern", "1,5; 2,25; 3; 4"]
)
def test_shuffle_keeps_the_items_and_shows_their_new_order(window, text):
    tab = window.tab
    type_into(tab.items, text)
    before = tab.workspace.recording.demo.input
    click(tab.shuffle)
    after = tab.workspace.recording.demo.input
    assert after.keys != before.keys
    assert sorted(after.keys) == sorted(before.keys)
    type_into(tab.items, tab.items.text())
    assert tab.workspace.recording.demo.input.keys == after.keys


@pytest.mark.parametrize("preset", ["Few distinct", "Sorted"])
def test_shuffle_keeps_generated_items_too(window, preset):
    tab = window.tab
    choose(tab.examples_button, preset, "32 items")
    before = tab.workspace.recording.demo.input.keys
    click(tab.shuffle)
    after = tab.workspace.recording.demo.input.keys
    assert after != before
    assert sorted(after) == sorted(before)


def test_shuffle_keeps_records_whole_and_a_comparison_going(window):
    tab = window.tab
    choose(tab.examples_button, "Cities")
    choose(tab.tools.compare, "Correct against: <")
    before = result(tab)
    click(tab.shuffle)
    assert sorted(result(tab)) == sorted(before)
    assert [scene.mistake for scene in tab.workspace.scenes] == [None, "strict"]


def test_a_column_that_cannot_be_sorted_is_not_left_chosen(window):
    tab = window.tab
    type_into(tab.items, "Name,Mark,Age\nAda,9,\nBo,7,20\nCy,8,21")
    choose(tab.column, "Age")
    assert tab.notice.is_error
    assert tab.column.text() == "By Mark"


def words_painted(scene, stage, step):
    [each] = prepare_scenes((scene,), stage, Progress())
    words, area = [], QRectF(0, 0, 640, 510)

    class Reader(Canvas):
        def text(self, text, *arguments, **style):
            width = super().text(text, *arguments, **style)
            words.extend([text] * bool(width))
            return width

    image = QImage(640, 510, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        canvas = Reader(painter, THEMES["light"], area)
        each.stage.paint(canvas, area, each.recording.trace[step], 1)
    return words


@pytest.mark.parametrize(
    "items",
    [["7", "1" * 200, "−5"], [f"{letter}lassification" for letter in "abcdefghijklnopqrstu"]],
)
def test_no_cell_of_the_tree_is_blank_however_long_the_items(items):
    words = words_painted(Scene("mergesort", {"items": " ".join(items)}), "tree", 0)
    assert [word[0] for word in words] == [item[0] for item in items]


def test_the_tree_does_not_tick_an_unstable_result():
    words = words_painted(Scene("mergesort", {}, "strict"), "tree", -1)
    assert "✗ unstable" in words
    assert "✓ sorted" not in words


def test_bars_name_records_whose_keys_are_equal():
    scene = Scene("mergesort", {"items": "Name,Mark\nAda,7\nBo,7"})
    assert {"Ada", "Bo"} <= set(words_painted(scene, "bars", 0))


def test_the_call_tree_of_a_finished_run_starts_at_the_outermost_call():
    words = words_painted(Scene("mergesort", {"preset": "random", "size": 1000}), "call tree", -1)
    assert words[:2] == ["1,000 items", "↑ 1,000 sorted"]


@given(st.lists(st.integers(0, 9), min_size=1, max_size=12))
def test_the_bars_show_every_item_exactly_once_at_every_step(items):
    scene = Scene("mergesort", {"items": " ".join(map(str, items))})
    [each] = prepare_scenes((scene,), "bars", Progress())
    for now in each.recording.trace:
        runs, merging = each.stage.runs(now), Merging.at(now)
        places = [start + n for start, run, _ in runs for n in range(len(run))]
        shown = [item for _, run, _ in runs for item in run] + (merging.out if merging else [])
        assert len(places) == len(set(places))
        assert sorted(item.place for item in shown) == list(range(len(items)))
