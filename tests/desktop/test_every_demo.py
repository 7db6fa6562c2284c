"""What the shared engine promises, held against every demo in the catalogue."""

import math
import weakref
from copy import deepcopy
from itertools import combinations, islice

import msgspec
import pytest
from PySide6.QtCore import QRectF

from plain_run import check_against_a_plain_run
from proofreading import SMALLEST_STAGE, painted, some_steps
from recursion_core.lessons.demos import DEMOS, record_scene
from recursion_core.progress import Progress
from recursion_core.tracing import Ending, Recording, Scene
from recursion_desktop.drawing.canvas import inset
from recursion_desktop.drawing.text import LEGIBLE
from recursion_desktop.pages.code import paint_code
from recursion_desktop.pages.overlays import LEAST_AREA, paint_stage
from recursion_desktop.pages.stack import paint_stack
from recursion_desktop.stages.catalogue import stage_types

every_demo = pytest.mark.parametrize("name", DEMOS)
# Your Code has a recorder of its own, which tests/core/programs holds against plain runs.
every_algorithm = pytest.mark.parametrize("name", [name for name in DEMOS if name != "your-code"])


def relatives(name):
    """A demo's usual scene, and every scene that its menus lead to."""
    demo = record_scene(Scene(name)).demo
    scenes = [
        Scene(name),
        *demo.variants().values(),
        *(s for p in demo.pairs().values() for s in p),
    ]
    scenes += [Scene(name, mistake=mistake.name) for mistake in demo.mistakes]
    return {msgspec.json.encode(scene.untitled()): scene for scene in scenes}.values()


@every_algorithm
def test_a_listing_is_python_that_defines_every_function(name):
    recording = record_scene(Scene(name))
    namespace = {}
    exec(recording.listing.text, namespace)
    demo = recording.demo
    assert demo.run(lambda function: namespace[function.__name__]) == recording.trace.result
    assert "step:" not in recording.listing.text


@every_algorithm
def test_every_recorded_variable_is_as_a_plain_run_had_it(name):
    played = [Scene(name, {"moves": "1234"})] if name.endswith("-game") else []
    for scene in (*relatives(name), *played):
        recording = record_scene(scene)
        demo = recording.demo
        check_against_a_plain_run(recording.trace, demo.run, demo.algorithm.shared)


@every_algorithm
def test_a_recording_can_be_handed_its_trace(name, monkeypatch):
    first = record_scene(Scene(name))
    monkeypatch.setattr("recursion_core.tracing.recording.compile_program", None)
    again = Recording(type(first.demo), first.scene, Progress(), deepcopy(first.trace))
    assert again.stops == first.stops
    for now in some_steps(first):
        assert first.caption(now) == again.caption(again.trace[now.index])


@every_demo
def test_a_saved_scene_plays_the_same_again(name):
    first = record_scene(Scene(name))
    saved = msgspec.json.encode(first.demo.scene(first.demo.options))
    again = record_scene(msgspec.json.decode(saved, type=Scene))
    assert first.trace.step_site == again.trace.step_site
    for now in some_steps(first):
        assert first.caption(now) == again.caption(again.trace[now.index])


@every_demo
def test_every_variant_and_mistake_has_words_and_a_picture_at_every_step(name):
    for scene in relatives(name):
        recording = record_scene(scene)
        assert scene.mistake or recording.trace.ending is not Ending.EXCEPTION
        assert bool(recording.listing.changed) == bool(scene.mistake)
        for now in some_steps(recording, 400):
            assert recording.caption(now).text.rstrip("”")[-1] in ".?!"
        stages = [
            kind(recording, Progress()) for kind in stage_types(recording) if kind.follows_steps
        ]
        for now in some_steps(recording, 4):
            painted(paint_code, now)
            painted(paint_stack, recording, now)
            for stage in stages:
                assert stage.describe(now)
                painted(paint_stage, stage, now, 0.5)


@every_demo
def test_a_picture_depends_on_its_step_alone(name):
    recording = record_scene(Scene(name))
    steps = some_steps(recording, 8)
    for kind in stage_types(recording):
        stepped, sought = kind(recording, Progress()), kind(recording, Progress())
        forwards = [painted(stepped.paint, now, 1)[0] for now in steps]
        backwards = [painted(sought.paint, now, 1)[0] for now in reversed(steps)]
        assert forwards == backwards[::-1], kind.name


@every_demo
def test_a_frame_of_a_glide_does_not_depend_on_the_frame_before(name):
    for scene in (s for s in relatives(name) if not s.mistake):
        recording = record_scene(scene)
        kind = stage_types(recording)[0]
        gliding, fresh = kind(recording, Progress()), kind(recording, Progress())
        for now in {now.kind: now for now in some_steps(recording, 200)}.values():
            painted(gliding.paint, now, 0.1)
            assert painted(gliding.paint, now, 0.7)[0] == painted(fresh.paint, now, 0.7)[0]


@every_demo
def test_text_on_the_usual_stage_is_legible_whole_and_clear_of_other_text(name):
    recording = record_scene(Scene(name))
    stage = stage_types(recording)[0](recording, Progress())
    for now in some_steps(recording, 60):
        texts = painted(paint_stage, stage, now)[1].texts
        for text, size, rect in texts:
            assert size >= LEGIBLE, (now.index, text)
            assert SMALLEST_STAGE.contains(rect), (now.index, text)
        for (one, _, here), (other, _, there) in combinations(texts, 2):
            assert here == there or not inset(here, 1).intersects(there), (now.index, one, other)


@every_demo
def test_a_question_can_be_answered_on_the_stage_and_is_revealed_later(name):
    recording = record_scene(Scene(name))
    stage = stage_types(recording)[0](recording, Progress())
    for step, question in islice(recording.questions(), 20):
        assert question.answer in question.choices
        assert step < question.revealed_at <= recording.last
        spots = {spot.key for spot in painted(stage.paint, recording.trace[step], 1)[1].spots}
        assert {choice.spot for choice in question.choices} - {None} <= spots


@every_demo
@pytest.mark.parametrize("size", [(1, 1), LEAST_AREA, (LEAST_AREA[0], 600), (600, LEAST_AREA[1])])
def test_a_stage_squeezed_to_nothing_still_paints(name, size):
    recording = record_scene(Scene(name))
    for kind in stage_types(recording):
        if kind.follows_steps:
            stage = kind(recording, Progress())
            for now in some_steps(recording, 2):
                _, canvas = painted(paint_stage, stage, now, area=QRectF(0, 0, *size))
                assert all(math.isfinite(sum(spot.rect.getRect())) for spot in canvas.spots)


@every_demo
def test_predict_is_offered_only_where_it_will_ask(name):
    for scene in relatives(name):
        recording = record_scene(scene)
        assert recording.has_questions == any(recording.questions())


@pytest.mark.parametrize("name", ["mergesort", "dependencies", "rebuild"])
def test_a_run_that_is_not_recorded_is_judged_alike(name):
    recording = record_scene(Scene(name))
    fresh = type(recording.demo)(recording.demo.options, Progress())
    verdict = recording.caption(recording.at(recording.last)).text
    assert fresh.result_without_animation(Progress()).startswith(verdict)


@every_demo
def test_a_recording_that_is_dropped_is_freed_at_once(name):
    """In a cycle it would wait for a full collection, or for ever if that led through its log."""
    for scene in relatives(name):
        recording = record_scene(scene)
        for kind in stage_types(recording):
            if kind.follows_steps:
                painted(paint_stage, kind(recording, Progress()), recording.at(recording.last // 2))
        trace = weakref.ref(recording.trace)
        del recording
        assert trace() is None
