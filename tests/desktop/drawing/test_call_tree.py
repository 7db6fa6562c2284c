from recursion_core.lessons.demos import record_scene
from recursion_core.progress import Progress
from recursion_core.tracing import Scene
from recursion_desktop.drawing.call_tree import CallTreeStage
from recursion_desktop.drawing.theme import THEMES


def test_false_differs_from_true_in_colour_and_in_sign():
    recording = record_scene(Scene("queens", {"size": 4}), Progress())
    stage, end = CallTreeStage(recording, Progress()), recording.at(recording.last)
    looks = {c.result: stage.look_of(c, end, THEMES["light"]) for c in recording.trace.calls()}
    assert looks[False].fill != looks[True].fill
    assert (looks[False].sign, looks[True].sign) == ("✗", "✓")
    assert looks[False].states[-1] != looks[True].states[-1]
