"""What every classic shares: its inputs, its examples and its shape."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from msgspec import Struct

from recursion_core.classics.shapes import Shape, shape_of, shape_of_code
from recursion_core.progress import Progress
from recursion_core.tracing import (
    Caption,
    Choice,
    Demo,
    Event,
    Question,
    Scene,
    Snapshot,
    Tone,
    Trace,
)
from recursion_core.tracing.demo import OptionsT

# One scene of each shape, to set beside any other.
SHAPES = {
    "linear": Scene("binary-search", title="Binary search"),
    "binary": Scene("tree-traversal", title="Tree traversal"),
    "ternary": Scene("karatsuba", title="Karatsuba"),
    "n-ary": Scene("folder-traversal", title="Folder traversal"),
}


class Typed(Struct, frozen=True):
    """An option that is typed into a field."""

    option: str
    name: str
    characters: int = 10
    from_file: bool = False  # File > Open fills it.


class Picked(Struct, frozen=True):
    """An option that is picked from a menu. Any two of its values can be compared."""

    option: str
    choices: Mapping[Any, str]


class Classic(Demo[OptionsT]):
    topic: ClassVar[str]  # Its name in the tab's menu of demos.
    inputs: ClassVar[Sequence[Typed | Picked]] = ()
    # Each example's title, and the options in which it differs from the defaults.
    examples: ClassVar[Mapping[str, Mapping[str, Any]]]
    # The mistakes that never stop. They overflow soon, however deep `prepare` lets the input go.
    endless: ClassVar[Sequence[str]] = ()

    def __init__(self, options: OptionsT, progress: Progress, mistake: str | None = None) -> None:
        super().__init__(options, progress, mistake)
        if mistake in self.endless:
            self.depth_limit = Demo.depth_limit

    @classmethod
    def example(cls, **changes: Any) -> Scene:
        return cls.scene(cls.options_type()).but(**changes)

    def study(self, trace: Trace, progress: Progress) -> None:
        self.shape = shape_of(trace, progress)
        self._written = shape_of_code(trace.listing.text, self.algorithm.functions[0].__name__)

    def shape_at(self, now: Snapshot) -> Shape:
        """What this run made of its code is told only at the end."""
        return self.shape if now.event is Event.END else self._written

    def passed(self, text: str, hint: str = "") -> Caption:
        """The verdict on a right result. `hint` names an input on which the mistake would show."""
        if self.mistake:
            text = f"Right all the same: the mistake does not show on this input. {hint}".strip()
        return Caption(text, Tone.DONE)

    def _alternatives(self) -> dict[str, Scene]:
        """This input under each choice of each picked option."""
        scene = self.scene(self.options)
        return {
            title: scene.but(title=title, **{picked.option: value})
            for picked in self.inputs
            if isinstance(picked, Picked)
            for value, title in picked.choices.items()
        }

    def variants(self) -> dict[str, Scene]:
        variants = super().variants()
        if alternatives := self._alternatives():
            del variants["Correct"]
        return alternatives | variants

    def pairs(self) -> dict[str, tuple[Scene, Scene]]:
        scenes = list(self._alternatives().values())
        pairs = {f"{scenes[0].title} against: {s.title}": (scenes[0], s) for s in scenes[1:]}
        pairs |= super().pairs()
        mistake = self.mistake.name if self.mistake else None
        mine = self.scene(self.options, mistake, f"{self._written.title}: {self.title}")
        for shape, scene in SHAPES.items():
            if shape != self._written.name:
                other = scene.but(title=f"{shape.capitalize()} recursion: {scene.title}")
                pairs[f"This shape against {shape} ({scene.title})"] = mine, other
        return pairs


def yes_or_no(prompt: str, answer: bool, why: str, now: Snapshot) -> Question:
    """A question that the next step answers."""
    yes, no = Choice("Yes"), Choice("No")
    return Question(prompt, (yes, no), yes if answer else no, why, now.index + 1)
