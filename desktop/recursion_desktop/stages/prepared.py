"""A scene made ready to paint."""

from collections.abc import Hashable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from recursion_core.lessons.demos import record_scene
from recursion_core.progress import Progress
from recursion_core.tracing import Caption, Recording, Scene, Snapshot, Tone
from recursion_core.tracing.comparing import timeline_of
from recursion_desktop.drawing.call_tree import CallTreePanel
from recursion_desktop.drawing.stage import Stage
from recursion_desktop.stages.catalogue import notes_for, stage_type
from recursion_desktop.stages.notes import NO_NOTES, Notes


class PreparedScene(Struct, frozen=True):
    recording: Recording[Any]
    stage: Stage[Any]
    call_tree: CallTreePanel
    notes: Notes = NO_NOTES

    def caption(self, now: Snapshot) -> Caption:
        """A chart speaks for itself, whatever the step."""
        if self.stage.follows_steps:
            return self.recording.caption(now)
        return Caption(self.stage.describe(now), Tone.PLAIN)

    def counters(self, now: Snapshot) -> str:
        return self.recording.counters(now) if self.stage.follows_steps else ""

    def with_stage(self, name: str, progress: Progress) -> "PreparedScene":
        return replace(self, stage=_stage(self.recording, name, progress))

    def copy(self, progress: Progress) -> "PreparedScene":
        """With a stage of its own, for another thread to paint while the window paints this one."""
        return self.with_stage(self.stage.name, progress).marked(self.stage.draft, None)

    def marked(self, draft: Any, selected: Hashable) -> "PreparedScene":
        return replace(self, stage=self.stage.marked(draft, selected))

    def is_drawn_as(self, name: str) -> bool:
        return type(self.stage) is stage_type(self.recording, name)


def _stage(recording: Recording[Any], name: str, progress: Progress) -> Stage[Any]:
    stage = stage_type(recording, name)(recording, progress)
    if recording.demo.asks_about_input and not stage.shows_input:
        stage.stand_in = stage_type(recording, "")(recording, progress)
    return stage


def prepare_scenes(
    scenes: tuple[Scene, ...], name: str, progress: Progress
) -> tuple[PreparedScene, ...]:
    """Record scenes and lay out their stages. This is a worker's job."""
    recordings = [record_scene(scene, progress) for scene in scenes]
    timeline_of(recordings, progress)  # Found here, so that the window never has to.
    return tuple(
        PreparedScene(
            each,
            _stage(each, name, progress),
            CallTreePanel(each, progress),
            notes_for(each, progress),
        )
        for each in recordings
    )


def playable_steps(prepared: tuple[PreparedScene, ...], steps: range | None = None) -> range:
    """Those of `steps`, or of the whole run, to stop at. A chart has one stop: the last."""
    steps = steps or range(timeline_of([each.recording for each in prepared]).last + 1)
    return steps if any(each.stage.follows_steps for each in prepared) else steps[-1:]
