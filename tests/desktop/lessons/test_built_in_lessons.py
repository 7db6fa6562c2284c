"""The built-in lessons are whole lectures, and what they state is what a run shows."""

import re
from functools import cache
from itertools import pairwise

import pytest

from lecture_facts import ELSEWHERE, SHOWN, WORKED
from recursion_core.lessons.built_in import built_in_lessons, find_lesson
from recursion_core.lessons.demos import record_scene
from recursion_core.lessons.files import lesson_text
from recursion_core.tracing.comparing import timeline_of
from recursion_core.tracing.route import Route

MINUTES = re.compile(r"Minutes (\d+) to (\d+)\.")
LONG_FIGURE = re.compile(r"\d(?:[,.]?\d)+")

lesson_named = cache(find_lesson)
each_lecture = pytest.mark.parametrize("name", SHOWN)


def stated_on(slide):
    """All of its words, but for the minutes and the wrong choices."""
    parts = [slide.heading, slide.text or "", slide.takeaway, MINUTES.sub("", slide.notes)]
    if asked := slide.question:
        answer = asked.choices[asked.answer - 1] if asked.choices else asked.answer
        parts += [asked.prompt, answer, asked.why]
    return "\n".join(parts)


def slide_that_says(name, words):
    slides = [slide for slide in lesson_named(name).slides if words in stated_on(slide)]
    assert len(slides) == 1, words
    return slides[0]


def said_at(recording, step, caption=None):
    now = recording.at(step)
    return " ".join(f"{(caption or recording.caption(now)).text} {recording.counters(now)}".split())


@cache
def shown_on(name, index):
    slide = lesson_named(name).slides[index]
    if not slide.scenes:
        return ""
    recordings, view = tuple(map(record_scene, slide.scenes)), slide.view
    asked, timeline = slide.asked_steps(recordings[0]), timeline_of(recordings)
    return " ".join(
        said_at(recording, timeline.own_step(side, stop.step), stop.caption)
        for stop in Route(recordings, slide.steps(recordings), view.step_size, view.predict, asked)
        for side, recording in enumerate(recordings)
    )


def said_in(scene):
    """At every step of a short run, and at the last milestones of a long one."""
    recording = record_scene(scene)
    steps = range(recording.last + 1)
    if len(steps) > 300:
        steps = recording.milestones[-50:]
    return " ".join(said_at(recording, step) for step in steps)


@each_lecture
def test_a_lesson_is_laid_out_as_the_app_saves_it(name):
    assert built_in_lessons()[name].read_text(encoding="utf-8") == lesson_text(lesson_named(name))


@each_lecture
def test_every_slide_has_notes_and_their_minutes_come_to_fifty(name):
    slides = lesson_named(name).slides
    assert all(slide.notes for slide in slides)
    times = [mark.groups() for slide in slides if (mark := MINUTES.match(slide.notes))]
    assert (times[0][0], times[-1][1]) == ("0", "50")
    assert all(before[1] == after[0] for before, after in pairwise(times))


@each_lecture
def test_a_lecture_opens_with_a_problem_asks_five_questions_and_ends_with_a_recap(name):
    slides = lesson_named(name).slides
    assert slides[0].question or slides[0].heading.endswith("?")
    assert sum(bool(slide.question or slide.ask) for slide in slides) >= 5
    assert all(slide.question.why for slide in slides if slide.question)
    assert slides[-1].heading.startswith("Recap")


@each_lecture
def test_a_slide_shows_what_it_says(name):
    slides = lesson_named(name).slides
    for words, *facts in SHOWN[name]:
        shown = shown_on(name, slides.index(slide_that_says(name, words)))
        assert [fact for fact in facts if fact not in shown] == [], words


@each_lecture
def test_what_it_says_of_other_runs_is_true(name):
    for words, scene, *facts in ELSEWHERE[name]:
        slide_that_says(name, words)
        said = said_in(scene)
        assert [fact for fact in facts if fact not in said] == [], words


@each_lecture
def test_its_sums_are_right(name):
    assert all(slide_that_says(name, words) for words in WORKED[name])


@each_lecture
def test_no_figure_of_two_digits_or_more_goes_unchecked(name):
    """Each is in the slide's own input or run, or among the facts that are checked of it."""
    facts = [*([words] for words in WORKED[name]), *([w, *f] for w, _, *f in ELSEWHERE[name])]
    unchecked = set()
    for index, slide in enumerate(lesson_named(name).slides):
        stated = stated_on(slide)
        known = [shown_on(name, index), *(str(scene.options) for scene in slide.scenes)]
        known += [part for fact in facts if fact[0] in stated for part in fact]
        unchecked |= set(LONG_FIGURE.findall(stated)) - set(LONG_FIGURE.findall(" ".join(known)))
    assert unchecked == set()
