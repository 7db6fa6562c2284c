from collections import Counter

from recursion_core.lessons.demos import record_scene
from recursion_core.tracing import Choice, Scene, multiple_choice


def ask(wrong, step=1):
    return multiple_choice("Which?", Choice("a"), map(Choice, wrong), "Because.", step)


def test_choices_are_the_answer_and_the_first_mistakes_that_differ():
    assert sorted(choice.label for choice in ask("abbcdef").choices) == list("abcd")


def test_nothing_is_asked_when_every_mistake_gives_the_answer():
    assert ask("aa") is None


def test_the_order_does_not_depend_on_which_choice_is_right():
    other = multiple_choice("Which?", Choice("c"), map(Choice, "dba"), "Because.", 1)
    assert ask("bcd").choices == other.choices


def test_the_answer_has_no_habitual_place():
    places = Counter(ask("bcd", step).choices.index(Choice("a")) for step in range(400))
    assert all(70 <= places[place] <= 130 for place in range(4))


def test_only_the_snapshot_that_is_asked_about_knows_the_question():
    recording = record_scene(Scene("mergesort"))
    step, question = next(recording.questions())
    assert recording.at(step, question).asked is question
    assert recording.at(step).asked is None
