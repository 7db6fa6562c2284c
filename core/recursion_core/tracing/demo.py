"""What a demo declares. Playback, Predict, Compare, Break it and export need nothing more."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from enum import Enum
from itertools import islice
from typing import Any, ClassVar, Generic, TypeVar

import msgspec
from msgspec import Struct

from recursion_core.errors import InputError
from recursion_core.progress import Progress
from recursion_core.tracing.algorithm import Algorithm, Mistake, compile_program
from recursion_core.tracing.questions import Question
from recursion_core.tracing.recorder import Tally, Traced, tally
from recursion_core.tracing.scene import Scene, plain
from recursion_core.tracing.sites import Event
from recursion_core.tracing.trace import Call, Counts, Frame, Snapshot, Trace
from recursion_core.words import counted, shortened, true_minus

_ITEMS_SHOWN = 12


class Tone(Enum):
    """What something means. Each has one colour, in every tab."""

    PLAIN = "plain"
    FINISHED = "finished"  # Finished with, or secondary.
    ACTIVE = "active"  # On the stack.
    DONE = "done"  # Accepted.
    LOOKING = "looking"  # Being looked at.
    CONFLICT = "conflict"  # A conflict, a cycle or a cut.


class Caption(Struct, frozen=True):
    text: str
    tone: Tone = Tone.ACTIVE


class Options(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A demo's input. Lessons save these fields, so none is ever renamed or removed."""


OptionsT = TypeVar("OptionsT", bound=Options)


class Demo(ABC, Generic[OptionsT]):
    """One thing that can be shown. It is made and run in a worker thread, then only read."""

    name: ClassVar[str]  # Its key in the catalogue of demos.
    options_type: ClassVar[type[Any]]
    opens_at_end: ClassVar = False  # As a game does, at its latest move.
    runs_unrecorded: ClassVar = True  # Whether it can give its result without animation.
    asks_about_input: ClassVar = False  # Its questions cannot be answered from the calls alone.
    # These may be set by `prepare`, where they depend on the options.
    title: str
    algorithm: Algorithm
    mistakes: Sequence[Mistake] = ()
    milestone_kinds: Sequence[str] = ()
    depth_limit = 50  # Low enough that a class can watch a runaway recursion reach it.
    note = ""  # How the input was read, if that is worth saying.

    def __init__(self, options: OptionsT, progress: Progress, mistake: str | None = None) -> None:
        self.options = options
        self.prepare(progress)
        self.mistake = next((m for m in self.mistakes if m.name == mistake), None)
        if mistake is not None and self.mistake is None:
            raise InputError(f"{self.title} has no mistake called “{shortened(mistake)}”.")

    @classmethod
    def scene(cls, options: OptionsT, mistake: str | None = None, title: str = "") -> Scene:
        return Scene(cls.name, plain(options), mistake, title)

    @classmethod
    def options_of(cls, scene: Scene) -> OptionsT:
        try:
            options: OptionsT = msgspec.convert(scene.options, cls.options_type)
        except msgspec.ValidationError as error:
            raise InputError(f"The options of {cls.name} are not valid: {error}.") from error
        return options

    # Running

    @abstractmethod
    def prepare(self, progress: Progress) -> None:
        """Read and check the options, raising InputError."""

    @abstractmethod
    def run(self, traced: Traced) -> Any:
        """Call `traced(function)(...)` on fresh state and return the result."""

    def own_trace(self) -> Trace | None:
        """The trace, if `prepare` has read one. Then nothing is run."""
        return None

    def study(self, trace: Trace, progress: Progress) -> None:
        """Work out, once, whatever is too slow to find again at every step."""

    def last_step(self, trace: Trace) -> int:
        """Where playback ends. A live game ends at its latest move, before the calls return."""
        return len(trace) - 1

    def tally(self, progress: Progress) -> Tally:
        """Run to the end without recording."""
        program = compile_program(self.algorithm, self.mistake)
        return tally(program, self.run, progress, self.depth_limit)

    def result_without_animation(self, progress: Progress) -> str:
        counts = self.tally(progress)
        verdict = self.judge_unrecorded(counts.result, progress)
        return f"{verdict.text} In all: {', '.join(self.counters(counts))}."

    def judge_unrecorded(self, result: Any, progress: Progress) -> Caption:
        """For a demo whose `verdict` relies on `study`, which such a run has not had."""
        return self.verdict(result)

    # Words

    @abstractmethod
    def introduction(self) -> str:
        """The caption of the first step. It gives nothing away."""

    @abstractmethod
    def caption(self, now: Snapshot) -> Caption:
        """One sentence for a call, a return or a marked step. It must suit the mistakes too."""

    @abstractmethod
    def verdict(self, result: Any) -> Caption:
        """The last caption, from an independent check of the result."""

    def last_caption(self) -> Caption | None:
        """For a demo that tells every ending in its own words."""
        return None

    def overflow_cause(self, now: Snapshot) -> str:
        """Ends the sentence "Stack overflow: 50 calls are waiting, …"."""
        return "and none has reached a base case"

    def counters(self, counts: Counts) -> list[str]:
        return [counted(counts.count(Event.CALL), "call")]

    def show(self, name: str, value: Any) -> str | None:
        """A variable, or the "result", as text. None leaves it out."""
        if isinstance(value, list | tuple):
            inner = [self.show(name, item) or "" for item in islice(value, _ITEMS_SHOWN)]
            if len(value) > _ITEMS_SHOWN:
                inner[4:] = [f"… {len(value) - 4:,} more"]
            return ("[{}]" if isinstance(value, list) else "({})").format(", ".join(inner))
        if isinstance(value, float) and math.isinf(value):
            return "∞" if value > 0 else "−∞"
        if isinstance(value, int | float):
            return true_minus(str(value))
        return shortened(str(value))

    def frame_variables(self, frame: Frame) -> dict[str, Any]:
        """What the call stack lists beneath a frame's signature."""
        return frame.changing

    def frame_state(self, frame: Frame) -> str:
        """What the call stack says after the variables of a frame that has not returned."""
        return frame.site.text and f"waits for {frame.site.text}"

    def signature(self, call: Call) -> str | None:
        """For a demo whose calls are not written as the recording would write them."""
        return None

    def call_result(self, call: Call) -> str | None:
        """What a finished call returned, as text."""
        return None if call.result is None else self.show("result", call.result)

    def call_label(self, call: Call) -> str:
        """A few characters that stand for a call in the call tree."""
        return ", ".join(filter(None, (self.show(*item) for item in call.arguments.items())))

    # Teaching

    def milestones(self, trace: Trace) -> Iterable[int]:
        """Lessons store their ranges by these, so their meaning stays the same."""
        return trace.steps_where(lambda site: site.kind in self.milestone_kinds)

    def question_steps(self, trace: Trace) -> Iterable[int]:
        """The steps at which Predict may stop and ask."""
        return ()

    def question(self, now: Snapshot) -> Question | None:
        """What to ask with one of those steps on screen, or None to pass it by."""
        return None

    def variants(self) -> dict[str, Scene]:
        """Ways to run this same input. Any two can be compared."""
        broken = {m.title: self.scene(self.options, m.name) for m in self.mistakes}
        return {"Correct": self.scene(self.options)} | broken

    def pairs(self) -> dict[str, tuple[Scene, Scene]]:
        """The comparisons that are offered ready-made."""
        correct = self.scene(self.options, title="Correct")
        return {
            f"Correct against: {m.title}": (correct, correct.broken(m.name)) for m in self.mistakes
        }
