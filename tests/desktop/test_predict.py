"""A waiting question shows the call that it is about, and nothing that gives its answer away."""

from collections import Counter
from itertools import islice

import pytest

from proofreading import painted
from recursion_core.classics.classic import Classic
from recursion_core.lessons.demos import DEMOS, record_scene
from recursion_core.lessons.lesson import View
from recursion_core.progress import Progress
from recursion_core.tracing import Scene
from recursion_core.tracing.route import Stop
from recursion_desktop.pages.overlays import paint_stage
from recursion_desktop.pages.page import Page
from recursion_desktop.pages.stack import paint_stack
from recursion_desktop.stages.catalogue import demos_in, stage_types
from recursion_desktop.stages.prepared import prepare_scenes

every_demo = pytest.mark.parametrize("name", DEMOS)


def questions_of(name):
    """Up to 60 from each of a demo's examples and correct variants."""
    demo = record_scene(Scene(name)).demo
    scenes = [Scene(name), *(scene for scene in demo.variants().values() if not scene.mistake)]
    if isinstance(demo, Classic):
        scenes += [demo.example(**options) for options in demo.examples.values()]
    found = {pair for scene in scenes for pair in islice(record_scene(scene).questions(), 60)}
    return [question for _, question in found]


def waiting(scene, number, view=""):
    """The question, the canvas of its stage, and the words of its call stack."""
    [prepared] = prepare_scenes((scene,), view, Progress())
    recording = prepared.recording
    step, question = list(recording.questions())[number]
    now = recording.at(step, question)
    stack = painted(paint_stack, recording, now)[1]
    return question, painted(paint_stage, prepared.stage, now)[1], " ".join(words(stack))


def words(canvas):
    return [text for text, _, _ in canvas.texts]


@every_demo
def test_choices_differ_and_the_answer_has_no_habitual_place(name):
    questions, places = questions_of(name), Counter()
    for question in questions:
        count, place = len(question.choices), question.choices.index(question.answer)
        assert len({choice.label for choice in question.choices}) == count > 1
        places.update([place, place - count])  # Counted from each end.
    if len(questions) >= 8:
        assert max(places.values()) <= 0.7 * len(questions), places


@every_demo
def test_a_scene_asks_the_same_way_again(name):
    first, again = (
        [
            (step, question.prompt, [choice.label for choice in question.choices])
            for step, question in islice(record_scene(Scene(name)).questions(), 20)
        ]
        for _ in range(2)
    )
    assert first == again


@pytest.mark.parametrize(
    "scene",
    [Scene("queens", {"find": "all"}), *map(Scene, ("tree-traversal", "exploration"))],
    ids=lambda scene: scene.demo,
)
def test_a_question_about_the_input_shows_it_in_every_view(scene):
    for kind in stage_types(record_scene(scene)):
        if kind.follows_steps:
            question, canvas, _ = waiting(scene, 1, kind.name)
            assert {c.spot for c in question.choices} - {None} <= {s.key for s in canvas.spots}


def test_karatsuba_shows_the_call_that_it_asks_about():
    question, canvas, stack = waiting(Scene("karatsuba"), -1)
    assert question.answer.label == str(12 * 78 + 34 * 56)
    assert {"= 672", "= 2652", "= 6164"} <= set(words(canvas))
    assert "karatsuba(46" not in stack
    assert question.answer.label not in " ".join([*words(canvas), stack])
    assert {c.label for c in question.choices} >= {str(46 * 134), str(12 * 78)}


def test_strassens_wrong_choices_are_other_ways_of_multiplying():
    question, canvas, _ = waiting(Scene("strassen", {"x": "1 2; 3 4", "y": "5 6; 7 8"}), 1)
    right, by_entries, by_rows, swapped = 1 * 6 + 2 * 8, 2 * 6, 1 * 7 + 2 * 8, 5 * 2 + 6 * 4
    assert {int(c.label) for c in question.choices} == {right, by_entries, by_rows, swapped}
    assert question.answer.label == str(right)
    assert "?" in words(canvas)
    assert not any(text.endswith(str(right)) and "−" not in text for text in words(canvas))


def test_the_stack_does_not_name_the_position_that_go_asks_about():
    question, _, stack = waiting(Scene("go-repetition"), -1)
    assert question.answer.label == "Repeat, stopped"
    assert "ko(#3, game, 3, #2) after = ?" in stack


def test_prime_does_not_show_another_calls_division():
    _, canvas, _ = waiting(Scene("prime"), 2)
    assert "n = 91 and d = 4" in words(canvas)


def test_guarded_squares_look_like_safe_ones_while_queens_asks():
    [prepared] = prepare_scenes((Scene("queens"),), "", Progress())
    step, question = next(prepared.recording.questions())

    def colours(asked):
        image, canvas = painted(prepared.stage.paint, prepared.recording.at(step, asked), 1)
        centres = {spot.key: spot.rect.center().toPoint() for spot in canvas.spots}
        return {image.pixel(centres[square]) for square in ((0, 1), (2, 1))}

    assert (len(colours(None)), len(colours(question))) == (2, 1)


def test_no_step_before_a_question_shows_the_guarded_squares():
    prepared = prepare_scenes((Scene("queens"),), "", Progress())
    recording = prepared[0].recording

    def steps_that_tell(predict):
        for step in range(recording.last):
            [side] = Page(prepared, Stop(step), View(predict=predict)).sides()
            _, canvas = painted(side.scene.stage.paint, side.now, 1)
            if any("guarded" in spot.tip for spot in canvas.spots):
                yield step

    assert next(steps_that_tell(False)) and not list(steps_that_tell(True))


def test_the_shape_line_does_not_tell_that_the_first_probe_will_do():
    recording = record_scene(Scene("binary-search", {"items": "1 2 3", "key": "2"}))
    shapes = [recording.demo.shape_at(now).title for now in recording.trace]
    assert shapes == ["Linear recursion"] * recording.last + ["No recursion"]


@pytest.mark.parametrize("name", demos_in("classics"))
def test_the_shape_of_the_code_is_the_shape_of_its_usual_run(name):
    recording = record_scene(Scene(name))
    assert recording.demo.shape_at(recording.at(0)).name == recording.demo.shape.name
