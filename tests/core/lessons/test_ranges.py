import pytest

from recursion_core.lessons.demos import record_scene
from recursion_core.lessons.lesson import Between, Lesson, Picture, Slide, point_at, step_at
from recursion_core.tracing import Scene

SORT, QUEENS = Scene("mergesort"), Scene("queens")


@pytest.mark.parametrize("scene", [SORT, QUEENS, SORT.broken("no-base-case")])
def test_every_step_can_be_stored(scene):
    recording = record_scene(scene)
    steps = list(range(recording.last + 1))
    assert [step_at(recording, point_at(recording, step)) for step in steps] == steps


def test_a_range_can_end_at_the_first_queen_taken_back():
    recording = record_scene(QUEENS)
    steps = Slide((QUEENS,), end=Between(0, "remove")).steps((recording,))
    moves = [kind for step in steps if (kind := recording.at(step).kind) in ("place", "remove")]
    assert moves == ["place", "place", "remove"]
    assert recording.at(steps[-1]).kind == "remove"


@pytest.mark.parametrize("lost", [Between(2, "renamed"), Between(2, "compare", 99)])
def test_a_step_that_has_gone_widens_the_range_to_its_milestones(lost):
    recording = record_scene(SORT)
    steps = Slide((SORT,), start=lost, end=lost).steps((recording,))
    assert [steps[0], steps[-1]] == list(recording.milestones[2:4])


def test_a_range_is_never_empty_and_a_pair_plays_to_the_end_of_the_longer():
    short, long = record_scene(SORT.but(items="2 1")), record_scene(SORT)
    assert list(Slide((SORT,), start=999, end=1).steps((long,))) == [long.last]
    assert Slide((short.scene, SORT)).steps((short, long)) == range(long.last + 2)  # And a verdict.


def test_slides_under_one_heading_share_its_page():
    lesson = Lesson("Title", tuple(Slide((SORT,), heading) for heading in ["", "A", "", "A", "B"]))
    assert [lesson.heading_of(i) for i in range(5)] == ["Title", "A", "A", "A", "B"]
    assert [lesson.opens_section(i) for i in range(5)] == [True, True, False, False, True]


def test_a_page_of_a_deck_is_named_by_its_own_words():
    pages = Slide(picture=Picture(b"", "Heaps\nPage 2")), Slide(picture=Picture(b""))
    lesson = Lesson("Title", (Slide(text="", heading="A"), *pages, Slide(text="")))
    assert [lesson.name_of(i) for i in range(4)] == ["A", "Heaps", "Picture", "A"]
