"""A lesson is a titled list of slides; a slide is a demo, a text, a question or a picture."""

from bisect import bisect_right
from typing import Annotated, Any

import msgspec

from recursion_core.lessons.markdown import image_names, plain_line
from recursion_core.tracing import Recording, Scene, StepSize
from recursion_core.tracing.comparing import timeline_of

MAX_SLIDES = 500
MAX_CHOICES = 8
MAX_TEXT = 10_000  # Characters, in any one text that a slide shows.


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


class Between(_Saved, frozen=True):
    """A step between two milestones, such as the third "compare" after milestone 2.

    Steps of other kinds may come and go between releases without moving it.
    """

    milestone: Milestone
    then: str
    times: Annotated[int, msgspec.Meta(ge=1)] = 1


Point = Milestone | Between


def point_at(recording: Recording[Any], step: int) -> Point:
    """How a lesson stores a step."""
    now = recording.at(step)
    milestone = bisect_right(recording.milestones, now.index) - 1
    passed = recording.at(recording.milestones[milestone])
    if passed.index == now.index:
        return milestone
    return Between(milestone, now.kind, now.count(now.kind) - passed.count(now.kind))


def step_at(recording: Recording[Any], point: Point, widen: int = 0) -> int:
    """A step that is no longer there gives the milestone before it, or with `widen=1` after."""
    marks = recording.milestones
    if not isinstance(point, Between):
        return marks[min(point, len(marks) - 1)]
    before, after = (step_at(recording, point.milestone + n) for n in (0, 1))
    steps = recording.trace.steps(point.then)
    place = bisect_right(steps, before) + point.times - 1
    if place < len(steps) and steps[place] <= after:
        return steps[place]
    return after if widen else before


Text = Annotated[str, msgspec.Meta(max_length=MAX_TEXT)]  # Markdown.


class OwnQuestion(_Saved, frozen=True):
    """A question that the lecturer wrote."""

    prompt: Text
    choices: Annotated[tuple[Text, ...], msgspec.Meta(max_length=MAX_CHOICES)] = ()
    answer: int | Text | None = None  # A choice, counted from 1; with no choices, the words.
    why: Text = ""

    def __post_init__(self) -> None:
        count = len(self.choices)
        if count and self.answer not in (None, *range(1, count + 1)):
            raise ValueError(f"“answer” must be the number of a choice, from 1 to {count}")


class Picture(_Saved, frozen=True):
    data: bytes  # A PNG or JPEG file.
    description: str = ""


class Slide(_Saved, frozen=True):
    scenes: Annotated[tuple[Scene, ...], msgspec.Meta(max_length=2)] = ()
    heading: str = ""
    notes: str = ""
    view: View = View()
    # The range to play, in the first scene's milestones, since step numbers may shift between
    # releases. Milestone 0 is the first step; with no `end` the slide plays to the last.
    start: Point = 0
    end: Point | None = None
    ask: tuple[Point, ...] | None = None  # The steps whose Predict questions are asked; None: all.
    text: Text | None = None
    question: OwnQuestion | None = None
    picture: Picture | None = None
    takeaway: Text = ""
    images: dict[str, bytes] = {}  # Those that its Markdown shows, by name.

    def __post_init__(self) -> None:
        kinds = (self.scenes or None, self.text, self.question, self.picture)
        if sum(kind is not None for kind in kinds) != 1:
            raise ValueError(
                "a slide needs exactly one of “scenes”, “text”, “question” and “picture”"
            )

    @property
    def picture_bytes(self) -> int:
        return sum(map(len, self.images.values())) + (len(self.picture.data) if self.picture else 0)

    def without_unused_images(self) -> "Slide":
        """One that was taken out of the text is not mailed with the lesson."""
        if not self.images:
            return self
        asked = self.question or OwnQuestion("")
        texts = self.text or "", self.heading, self.takeaway, asked.prompt, *asked.choices
        used = {
            name for text in (*texts, str(asked.answer), asked.why) for name in image_names(text)
        }
        images = {name: data for name, data in self.images.items() if name in used}
        return msgspec.structs.replace(self, images=images)

    def asked_steps(self, recording: Recording[Any]) -> frozenset[int] | None:
        if self.ask is None:
            return None
        return frozenset(step_at(recording, point) for point in self.ask)

    def steps(self, recordings: tuple[Recording[Any], ...]) -> range:
        leader = recordings[0]
        first = step_at(leader, self.start)
        last = leader.last if self.end is None else step_at(leader, self.end, widen=1)
        timeline = timeline_of(recordings)
        first = timeline.step_of(0, first)
        last = timeline.last if last == leader.last else timeline.step_of(0, last)
        return range(first, max(first, last) + 1)


class Lesson(_Saved, frozen=True):
    title: str
    slides: tuple[Slide, ...] = ()

    def heading_of(self, index: int) -> str:
        """A slide with no heading carries on under the one before, or else under the title."""
        slide = next((s for s in self.slides[index::-1] if s.heading), None)
        if slide is None:
            return self.title
        return slide.heading if slide.scenes else plain_line(slide.heading)

    def name_of(self, index: int) -> str:
        """In a list of slides. A page of a deck is not named after the demo before it."""
        slide = self.slides[index]
        if slide.picture and not slide.heading:
            return slide.picture.description.strip().partition("\n")[0][:80] or "Picture"
        return self.heading_of(index)

    def standing_alone(self, index: int) -> Slide:
        """The slide, with the heading that it would have carried on under."""
        slide = self.slides[index]
        if slide.heading or slide.picture:
            return slide
        return msgspec.structs.replace(slide, heading=self.heading_of(index))

    def position_of(self, index: int) -> str:
        return f"{index + 1} of {len(self.slides)}" if len(self.slides) > 1 else ""

    def opens_section(self, index: int) -> bool:
        """Slides that repeat a heading follow on."""
        return index == 0 or self.heading_of(index) != self.heading_of(index - 1)

    def has_heading_page(self, index: int) -> bool:
        """A demo that opens a section has one. Words need none, but for the lesson's title."""
        slide = self.slides[index]
        if slide.scenes:
            return self.opens_section(index)
        return index == 0 and bool(slide.text or slide.question)
