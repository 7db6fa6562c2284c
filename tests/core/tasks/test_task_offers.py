import pytest

from recursion_core.errors import InputError
from recursion_core.lessons.lesson import Lesson, OwnQuestion, Slide, View
from recursion_core.programs.examples import example_source
from recursion_core.programs.running import run_program
from recursion_core.progress import Progress
from recursion_core.tasks.offers import offers_of, read_choice, versions_of
from recursion_core.tracing import Scene

SORT = Scene("mergesort")


def offered(*scenes, view=View()):  # noqa: B008
    return offers_of(Lesson("", tuple(Slide((scene,), view=view) for scene in scenes)), Progress())


@pytest.fixture(scope="module")
def offers():
    slides = (
        Slide((SORT,), end=1),
        Slide((SORT, SORT.broken("strict"))),
        Slide(question=OwnQuestion("Why?"), notes="Private"),
        Slide((Scene("mergesort", {"items": "3 1 2"}),)),
    )
    return offers_of(Lesson("", slides), Progress())


def test_each_task_is_offered_once_and_without_notes(offers):
    kinds = [(offer.kind, offer.slide) for offer in offers]
    assert kinds == [("merge-tree", 1), ("bug", 2), ("question", 3), ("merge-tree", 4)]
    assert "Private" not in repr(offers)


@pytest.mark.parametrize(
    ("text", "numbers"),
    [("", [1, 2, 3]), ("all", [1, 2, 3, 4]), ("4, 1 - 2", [4, 1, 2]), ("Bug 2,question", [2, 3])],
)
def test_choosing(offers, text, numbers):
    assert read_choice(text, offers) == numbers


@pytest.mark.parametrize("text", ["0", "5", "3-2", "1-9", "queens", "-1"])
def test_a_choice_that_is_not_there_is_named(offers, text):
    with pytest.raises(InputError, match=f"no task “{text}”: this lesson has 4 tasks"):
        read_choice(text, offers)


def test_a_version_depends_on_its_seed_and_on_nothing_else(offers):
    three = versions_of(offers[:1], 3, 1, Progress())
    assert versions_of(offers[:1], 2, 1, Progress()) == three[:2]
    assert [v[1:] for v in versions_of([offers[2], offers[0]], 3, 1, Progress())] == three
    assert versions_of(offers[:1], 3, 2, Progress()) != three
    assert [offers[0].task] not in three


def test_a_lone_version_has_new_inputs_unless_its_seed_is_1(offers):
    assert versions_of(offers[:1], 1, 1, Progress()) == [[offers[0].task]]
    assert (
        versions_of(offers[:1], 1, 2, Progress()) == versions_of(offers[:1], 2, 2, Progress())[:1]
    )


def test_the_right_code_is_not_printed_beside_the_faulty(offers):
    assert versions_of(offers[:1], 1, 1, Progress())[0][0].code
    assert not versions_of(offers[:2], 1, 1, Progress())[0][0].code


def test_a_mistake_that_does_not_show_is_no_bug_to_find():
    found = offered(Scene("mergesort", {"items": "3 1 2"}, "strict"))
    assert "bug" not in [offer.kind for offer in found]


def test_an_input_too_large_for_paper_gives_a_question_instead():
    (offer,) = offered(
        Scene("mergesort", {"preset": "random", "size": 40}), view=View(predict=True)
    )
    assert offer.kind == "predict"


def test_code_from_a_lesson_is_never_run(tmp_path):
    mark = tmp_path / "ran"
    touch = f"open({str(mark)!r}, 'w').close()"
    own = run_program(f"{touch}\n{example_source('euclid')}", "gcd(1071, 462)")
    ours = run_program(example_source("euclid"), f"{touch} or gcd(1071, 462)")
    mark.unlink()
    versions = versions_of(offered(own, ours), 2, 1, Progress())
    assert versions[0][0] == versions[1][0]
    assert versions[0][1] != versions[1][1]
    assert not mark.exists()
