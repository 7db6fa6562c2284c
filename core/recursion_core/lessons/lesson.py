"""A lesson is a titled list of slides; a slide is a scene or two, and how to show them."""

from typing import Annotated, Any

import msgspec

from recursion_core.tracing import Recording, Scene, StepSize


class _Saved(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class View(_Saved, frozen=True):
    stage: str = ""  # The name of one of the demo's stages. Empty for the one that suits it best.
    code: bool = True
    stack: bool = True
    call_tree: bool = False
    predict: bool = False
    step_size: StepSize = StepSize.DETAIL


Milestone = Annotated[int, msgspec.Meta(ge=0)]


class Slide(_Saved, frozen=True):
    scenes: Annotated[tuple[Scene, ...], msgspec.Meta(min_length=1, max_length=2)]
    heading: str = ""
    notes: str = ""
    view: View = View()
    # The range to play, in the first scene's milestones, since step numbers may shift between
    # releases. Milestone 0 is the first step; with no `end` the slide plays to the last.
    start: Milestone = 0
    end: Milestone | None = None

    def steps(self, recordings: tuple[Recording[Any], ...]) -> range:
        marks = recordings[0].milestones
        first = marks[min(self.start, len(marks) - 1)]
        if self.end is None or self.end >= len(marks) - 1:
            return range(first, max(recording.last for recording in recordings) + 1)
        return range(first, max(first, marks[self.end]) + 1)


class Lesson(_Saved, frozen=True):
    title: str
    slides: tuple[Slide, ...] = ()
