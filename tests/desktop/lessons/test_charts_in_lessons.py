"""A stage that is the same at every step takes one press, wherever it is shown."""

from driving import press, settle
from exporting import pages
from recursion_core.lessons.lesson import Lesson, Slide, View
from recursion_core.progress import Progress
from recursion_core.tracing import Scene

SORT = (Scene("mergesort", {"items": "5 2 4 7"}),)
SLIDES = Slide(SORT, "Sorting", end=0), Slide(SORT, view=View("growth")), Slide(SORT, end=0)


def test_the_clicker_passes_a_chart_in_one_press_each_way(open_lesson):
    window = open_lesson(*SLIDES)
    lesson_player, presses = window.lessons.lesson_player, 0
    while lesson_player.index == 0:
        press(window, "PgDown")
        presses += 1
    assert window.tab.playback.stage_view.stage.name == "growth"
    exported = list(pages(Lesson("Talk", SLIDES), Progress()))
    assert [n for n, page in enumerate(exported) if page.view.stage == "growth"] == [presses]
    for key, index in (("PgDown", 2), ("PgUp", 1), ("PgUp", 0)):
        press(window, key)
        assert lesson_player.index == index


def test_a_look_at_a_chart_loses_neither_the_step_nor_the_others(open_window):
    window = open_window("mergesort")
    tab, steps = window.tab, window.tab.player.steps
    press(window, "PgDown", "PgDown")
    tab.workspace.choose_stage("growth")
    settle()
    assert len(tab.player.steps) == 1
    tab.workspace.choose_stage("bars")
    settle()
    assert (tab.player.steps, tab.player.step) == (steps, 2)
