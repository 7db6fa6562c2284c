"""What was saved by a release, or written by following its docs, keeps working."""

import json
import shutil
import subprocess
import sys
from pkgutil import resolve_name

import msgspec
import pytest

from proofreading import painted
from recursion_core.lessons.demos import record_scene
from recursion_core.lessons.files import read_lesson
from recursion_core.progress import Progress
from recursion_core.tracing import Ending
from recursion_desktop.pages.overlays import paint_stage
from recursion_desktop.stages.catalogue import stage_type
from recursion_desktop.workspace.settings import data_folder, load_settings

# Every name that the walkthrough of release 87cd115, and the files that it says to copy, use.
NAMES = {
    "recursion_core.errors": "InputError",
    "recursion_core.progress": "Progress",
    "recursion_core.words": "counted unbroken",
    "recursion_core.items.reading": "read_items",
    "recursion_core.lessons.demos": "DEMOS",
    "recursion_core.tracing": """
        Algorithm.shared Algorithm.watches Call Caption Choice.spot Counts.count Event Mistake
        Options Question Recording Scene Snapshot.call Snapshot.count Snapshot.has_call
        Snapshot.latest Snapshot.value Tone.ACTIVE Tone.FINISHED Tone.LOOKING
        Trace.steps Traced""",
    "recursion_core.classics.classic": """
        Classic.call_label Classic.caption Classic.counters Classic.depth_limit Classic.endless
        Classic.inputs Classic.introduction Classic.milestone_kinds Classic.mistakes
        Classic.overflow_cause Classic.passed Classic.prepare Classic.question
        Classic.question_steps Classic.run Classic.show Classic.verdict Picked Typed yes_or_no""",
    "recursion_core.classics.reading": "read_whole_number",
    "recursion_core.classics.prime": "MAX_DIGITS PrimeDemo PrimeOptions",
    "recursion_core.classics.algorithms.primality": "is_prime",
    "recursion_desktop.drawing.call_tree": "CallTreeStage",
    "recursion_desktop.drawing.canvas": """
        Canvas.box Canvas.cell Canvas.disc Canvas.line Canvas.spot Canvas.tag Canvas.text
        between centred cut_top inset""",
    "recursion_desktop.drawing.stage": "GoTo",
    "recursion_desktop.drawing.text": "LEGIBLE fitting_size text_width",
    "recursion_desktop.tabs.classics.stage": """
        ClassicStage.describe ClassicStage.least_size ClassicStage.paint_picture
        ClassicStage.prepare""",
}


@pytest.mark.parametrize("module", NAMES)
def test_the_names_of_the_released_walkthrough_are_in_their_places(module):
    for name in NAMES[module].split():
        assert resolve_name(f"{module}:{name}") is not None


@pytest.fixture
def released(outside_data):
    """Finds the files of every release that match a pattern."""

    def find(pattern):
        if not (outside_data / "released").is_dir():
            pytest.skip("the outside reference data has no folder called released")
        found = sorted(outside_data.glob(f"released/*/{pattern}"))
        assert found
        return found

    return find


def holds(whole, part):
    """`whole` has all that `part` has. It may have gained fields."""
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


def as_saved(value):
    return json.loads(msgspec.json.encode(value))


def test_lessons_open_whole(released):
    for path in released("*.lesson.json"):
        saved, lesson = json.loads(path.read_bytes()), read_lesson(path)
        assert lesson.title == saved["title"]
        assert holds(as_saved(lesson.slides), saved["slides"]), path.name


def test_every_slide_plays_on_the_stage_that_it_names(released):
    for path in released("*.lesson.json"):
        for slide in read_lesson(path).slides:
            recordings = tuple(map(record_scene, slide.scenes))
            steps = slide.steps(recordings)
            assert slide.view.stage in ("", stage_type(recordings[0], slide.view.stage).name)
            for recording in recordings:
                assert recording.scene.mistake or recording.trace.ending is not Ending.EXCEPTION
                stage = stage_type(recording, slide.view.stage)(recording, Progress())
                for now in map(recording.at, (steps[0], steps[len(steps) // 2], steps[-1])):
                    assert recording.caption(now).text
                    assert stage.describe(now)
                    painted(paint_stage, stage, now)


def test_settings_load(released):
    data_folder().mkdir(parents=True, exist_ok=True)
    for path in released("settings.json"):
        shutil.copyfile(path, data_folder() / "settings.json")
        assert holds(as_saved(load_settings()), json.loads(path.read_bytes()))


def test_a_demo_written_from_the_released_walkthrough_runs(released):
    for path in released("*/check.py"):
        ran = subprocess.run([sys.executable, "-B", path], capture_output=True, text=True)
        assert ran.returncode == 0, ran.stderr
