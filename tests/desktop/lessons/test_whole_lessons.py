"""Every built-in lesson, from its first heading to its last step and back, on two keys."""

from pathlib import Path
from typing import NamedTuple

import pytest

from driving import press, settle
from recursion_core.lessons.built_in import built_in_lessons
from recursion_core.lessons.demos import DEMOS, record_scene
from recursion_core.lessons.files import read_lesson, write_lesson
from recursion_core.lessons.lesson import Lesson, Slide, View
from recursion_core.progress import Progress
from recursion_core.tracing import Scene, StepSize
from recursion_desktop.pages.slides.prepared import PreparedWords
from recursion_desktop.stages.catalogue import stage_types, tab_of

FORMAT_1 = Path(__file__).parents[2] / "core" / "lessons" / "format-1.lesson.json"
LESSONS = {"format-1": FORMAT_1} | built_in_lessons()
HEADING = -1


class Place(NamedTuple):
    slide: int
    step: int  # Of a demo, or the page of a text or a question, or HEADING.
    takeaway: bool = False
    asking: bool = False


def place(window):
    lessons, lesson_player = window.lessons, window.lessons.lesson_player
    index, page = lesson_player.index, lessons.heading_page
    assert not lesson_player.failure
    assert page.isVisible() != window.tab.isVisible()
    if lesson_player.on_heading:
        assert page.isVisible()
        assert not page.complaint
        return Place(index, HEADING)
    if lesson_player.reading:
        assert lesson_player.page.content.description in page.accessibleDescription()
        return Place(index, lesson_player.reading.place)
    slide, tab = lessons.lesson.slides[index], window.tab
    assert tab.isVisible()
    assert tab is window.tabs[tab_of(slide.scenes[0])]
    assert tab.workspace.scenes == slide.scenes
    assert not tab.notice.is_error
    bar = tab.playback.page_view.takeaway
    is_concluded = bar.isVisible() and not bar.size().isEmpty()
    return Place(index, tab.player.step, is_concluded, tab.player.question is not None)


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
    choosing = in_a_game and not window.lessons.lesson_player.on_takeaway
    press(window, *(["PgUp", "PgDown"] if choosing else ["PgUp"]))


def drive(window, path):
    lesson = read_lesson(path)
    window.open_path(path)
    settle()
    press(window, "F5")
    there = walk(window, click_on)
    back = walk(window, click_back)

    assert there[0] == back[-1] == Place(0, HEADING)
    assert there[-1] == back[0]
    assert window.isFullScreen()
    for places in (there, back[::-1]):
        in_order = [(at.slide, at.step, at.takeaway) for at in places]
        assert in_order == sorted(in_order)
    for index, slide in enumerate(lesson.slides):
        for places in (there, back):
            assert (Place(index, HEADING) in places) == lesson.has_heading_page(index)
        seen = [at for at in there if at.slide == index and at.step != HEADING]
        assert seen[-1] in back
        words = PreparedWords(slide, Progress())
        assert words.problems == [], f"slide {index + 1}"
        if slide.scenes:
            check_demo(slide, seen)
        else:
            assert [at.step for at in seen] == list(range(words.count))


def check_demo(slide, seen):
    recordings = tuple(map(record_scene, slide.scenes))
    steps = slide.steps(recordings)
    assert slide.view.stage in ["", *(stage.name for stage in stage_types(recordings[0]))]
    assert (seen[0].step, seen[-1].step) == (steps[0], steps[-1])
    assert seen[-1].takeaway == bool(slide.takeaway), seen
    asked = {at.step for at in seen if at.asking}
    assert bool(asked) == slide.view.predict, seen
    assert slide.asked_steps(recordings[0]) in (None, asked), seen


@pytest.mark.parametrize("name", LESSONS)
def test_two_keys_carry_a_lesson_from_end_to_end_and_back(open_window, name):
    drive(open_window("mergesort"), LESSONS[name])


def test_they_carry_a_slide_of_every_demo(open_window, tmp_path):
    slides = [
        Slide((Scene(demo),), demo, view=View(step_size=StepSize.MILESTONES)) for demo in DEMOS
    ]
    write_lesson(tmp_path / "all.json", Lesson("Everything", tuple(slides)))
    drive(open_window("mergesort"), tmp_path / "all.json")
