"""Recording a demo, and reading how it ended."""

from recursion_core.lessons.demos import record_scene
from recursion_core.tracing import Scene


def run(demo, mistake=None, **options):
    return record_scene(Scene(demo, mistake=mistake).but(**options))


def ending(recording):
    return recording.caption(recording.at(recording.last))
