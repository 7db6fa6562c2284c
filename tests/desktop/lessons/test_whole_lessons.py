"""Every built-in lesson, from its first heading to its last step and back, on two keys."""

from pathlib import Path

import pytest

from driving import press, settle
from recursion_core.lessons.built_in import built_in_lessons
from recursion_core.lessons.demos import DEMOS, record_scene
from recursion_core.lessons.files import read_lesson, write_lesson
from recursion_core.lessons.lesson import Lesson, Slide, View
from recursion_core.tracing import Scene, StepSize
from recursion_desktop.stages.catalogue import stage_types, tab_of

FORMAT_1 = Path(__file__).parents[2] / "core" / "lessons" / "format-1.lesson.json"
LESSONS = {"format-1": FORMAT_1} | built_in_lessons()
HEADING = "heading"


def place(window):
    """The slide, the step or heading, and whether a question is waiting."""
    lessons, player = window.lessons, window.tab.player
    index = lessons.lesson_player.index
    if lessons.heading_page.isVisible():
        assert not lessons.heading_page.complaint
        assert lessons.heading_page.heading == lessons.lesson.heading_of(index)
        return index, HEADING, False
    slide = lessons.lesson.slides[index]
    assert window.tab.isVisible()
    assert window.tab is window.tabs[tab_of(slide.scenes[0])]
    assert window.tab.workspace.scenes == slide.scenes
    assert not window.tab.notice.is_error
    return index, player.step, player.question is not None


def walk(window, click):
    places = [place(window)]
    while click(window) or place(window) != places[-1]:
        places.append(place(window))
        assert len(places) < 3000, "no lecture has so many clicks"
    return places


def click_on(window):
    press(window, "PgDown")


def click_back(window):
    """A live game offers its choices instead: PgUp points at Back, and PgDn takes it."""
    tab = window.tab
    in_a_game = tab.isVisible() and hasattr(tab, "game") and tab.game.at_last_move
    press(window, *(["PgUp", "PgDown"] if in_a_game else ["PgUp"]))


def drive(window, path):
    lesson = read_lesson(path)
    window.open_path(path)
    settle()
    press(window, "F5")
    there = walk(window, click_on)
    back = walk(window, click_back)

    assert there[0] == back[-1] == (0, HEADING, False)
    assert there[-1] == back[0]
    assert window.isFullScreen()
    for way, places in ((1, there), (-1, back)):
        in_order = [(index, -1 if step == HEADING else step) for index, step, _ in places[::way]]
        assert in_order == sorted(in_order)
    for index, slide in enumerate(lesson.slides):
        recordings = tuple(map(record_scene, slide.scenes))
        steps = slide.steps(recordings)
        assert slide.view.stage in ["", *(stage.name for stage in stage_types(recordings[0]))]
        seen = [step for at, step, _ in there if at == index and step != HEADING]
        assert (seen[0], seen[-1]) == (steps[0], steps[-1])
        assert (index, steps[-1], False) in back
        for places in (there, back):
            assert ((index, HEADING, False) in places) == lesson.opens_section(index)
        asked = [step for at, step, asking in there if at == index and asking]
        assert bool(asked) == slide.view.predict, f"slide {index + 1}"


@pytest.mark.parametrize("name", LESSONS)
def test_two_keys_carry_a_lesson_from_end_to_end_and_back(open_window, name):
    drive(open_window("mergesort"), LESSONS[name])


def test_they_carry_a_slide_of_every_demo(open_window, tmp_path):
    slides = [
        Slide((Scene(demo),), demo, view=View(step_size=StepSize.MILESTONES)) for demo in DEMOS
    ]
    write_lesson(tmp_path / "all.json", Lesson("Everything", tuple(slides)))
    drive(open_window("mergesort"), tmp_path / "all.json")
