from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, QRect, QRectF

from driving import drag_divider, press, settle
from exporting import pages
from recursion_core.lessons.lesson import Lesson, Slide, View
from recursion_core.progress import Progress
from recursion_core.tracing import Scene
from recursion_desktop.drawing.theme import THEMES
from recursion_desktop.export.painting import page_image
from recursion_desktop.pages import painting
from recursion_desktop.pages.layout import GAP, divided
from recursion_desktop.stages.prepared import prepare_scenes

SORT, OTHER = (Scene("mergesort", {"items": items}) for items in ("5 2 4 7", "3 1 2"))
SLIDES = {
    "code and stack": Slide((SORT,), "Sorting"),
    "every panel": Slide((SORT,), "Sorting", view=View(call_tree=True)),
    "no panel": Slide((SORT,), "Sorting", view=View(code=False, stack=False)),
    "a chart": Slide((SORT,), "Sorting", view=View("growth")),
    "a pair": Slide((SORT, OTHER), "Sorting"),
}


def cards_of(view):
    parts = (view.code, view.stack, view.call_tree, *view.stage_views, *view.captions)
    return [QRect(p.mapTo(view, QPoint()), p.size()) for p in parts if p.isVisible()]


@pytest.mark.parametrize("slide", SLIDES.values(), ids=SLIDES)
def test_the_window_puts_each_card_where_export_paints_it(open_window, monkeypatch, slide):
    painted = []
    monkeypatch.setattr(painting, "paint_card", lambda _, rect: painted.append(QRectF(rect)))
    page_image(next(pages(Lesson("", (slide,)), Progress())), THEMES["light"], 0.1)
    whole = QRectF()
    for card in painted:
        whole |= card

    window = open_window("mergesort", size=(1400, 900))
    window.tab.workspace.show_slide(
        slide, prepare_scenes(slide.scenes, slide.view.stage, Progress())
    )
    view = window.tab.playback.page_view
    view.setFixedSize(whole.size().toSize())
    settle()
    for shown, card in zip(cards_of(view), painted, strict=True):
        expected = card.translated(-whole.topLeft()).getCoords()
        assert QRectF(shown).getCoords() == pytest.approx(expected, abs=0.51)


def test_dividers_are_dragged_and_no_part_can_be_dragged_away(open_window):
    playback = open_window("mergesort").tab.playback
    width = playback.code.width()
    drag_divider(playback, "stages", -100)
    assert playback.code.width() == width + 100
    height = playback.code.height()
    drag_divider(playback, "code", -40)
    assert playback.code.height() == height - 40
    press(playback.window(), "PgDown")
    assert playback.code.size().toTuple() == (width + 100, height - 40)
    drag_divider(playback, "stages", 2000)
    drag_divider(playback, "code", 2000)
    assert playback.stack.size().toTuple() == (160, 70)
    assert not any(a.intersects(b) for a, b in combinations(cards_of(playback.page_view), 2))


def test_a_glide_repaints_only_the_stage(open_window, monkeypatch):
    window = open_window("mergesort")
    playback, drawn = window.tab.playback, []
    for part in (playback.stage_view, playback.code, playback.stack, playback.captions[0]):
        monkeypatch.setattr(part, "draw", lambda *_, part=part: drawn.append(part))
    window.tab.player.glided.emit()
    settle()
    assert drawn == [playback.stage_view]


@given(st.lists(st.tuples(st.floats(0.01, 1), st.integers(0, 200)), min_size=1, max_size=4))
def test_parts_fill_their_row_and_none_is_below_its_least(wanted):
    shares, least = zip(*wanted, strict=True)
    widths = [part.width() for part in divided(QRectF(0, 0, 900, 10), shares, least=least)]
    assert sum(widths) + GAP * (len(widths) - 1) == pytest.approx(900)
    assert all(width >= low for width, low in zip(widths, least, strict=True))
