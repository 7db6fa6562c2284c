import pytest
from hypothesis import given
from hypothesis import strategies as st

from driving import caption, choose, click, press, settle, type_into
from recursion_core.progress import Progress
from recursion_core.tracing import Scene
from recursion_desktop.playback.staging import stage_scenes
from recursion_desktop.tabs.mergesort.merging import Merging


@pytest.fixture
def window(open_window):
    return open_window("mergesort")


def result(tab):
    return [tab.recording.demo.name_of(item) for item in tab.recording.trace.result]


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
    assert window.tab.theatre.stage_view.stage.name == "bars"


def test_a_table_is_opened_and_sorted_by_a_chosen_column(window, tmp_path):
    file = tmp_path / "marks.csv"
    file.write_text("Name;Mark\nZoë;7\nAda;9\nBo;7\n", encoding="cp1252")
    window.open_path(file)
    settle()
    choose(window.tab.column, "Mark")
    assert result(window.tab) == ["Zoë (7)", "Bo (7)", "Ada (9)"]


def test_shuffle_shows_what_it_made(window):
    click(window.tab.shuffle)
    assert window.tab.items.text() == "1 4 6 5 7 3 8 2"


@given(st.lists(st.integers(0, 9), min_size=1, max_size=12))
def test_the_bars_show_every_item_exactly_once_at_every_step(items):
    scene = Scene("mergesort", {"items": " ".join(map(str, items))})
    [staging] = stage_scenes((scene,), "bars", Progress())
    for now in staging.recording.trace:
        runs, merging = staging.stage.runs(now), Merging.at(now)
        places = [start + n for start, run, _ in runs for n in range(len(run))]
        shown = [item for _, run, _ in runs for item in run] + (merging.out if merging else [])
        assert len(places) == len(set(places))
        assert sorted(item.place for item in shown) == list(range(len(items)))
