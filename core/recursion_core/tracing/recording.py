"""A scene that has been run: its steps in words, and the ways to move among them."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import chain
from typing import Any, Generic, TypeVar

from recursion_core.progress import Progress, paced
from recursion_core.tracing.algorithm import compile_program
from recursion_core.tracing.demo import Caption, Demo, Tone
from recursion_core.tracing.questions import Question
from recursion_core.tracing.recorder import record
from recursion_core.tracing.scene import Scene
from recursion_core.tracing.sites import Event
from recursion_core.tracing.trace import NEVER, Call, Ending, Frame, Snapshot, Trace

DemoT = TypeVar("DemoT", bound=Demo[Any], covariant=True)


class StepSize(StrEnum):
    DETAIL = "detail"
    CALLS = "calls"  # Calls and returns.
    MILESTONES = "milestones"


class Recording(Generic[DemoT]):
    def __init__(
        self, demo_type: type[DemoT], scene: Scene, progress: Progress, trace: Trace | None = None
    ) -> None:
        """Given a trace, it runs nothing."""
        self.scene = scene
        self.demo = demo = demo_type(demo_type.options_of(scene), progress, scene.mistake)
        if trace is None and (trace := demo.own_trace()) is None:
            program = compile_program(demo.algorithm, demo.mistake)
            trace = record(program, demo.run, progress, demo.depth_limit)
        self.trace, self.listing = trace, trace.listing
        trace.index_kinds(progress)
        self.last = demo.last_step(trace)
        demo.study(trace, progress)

        # The first and the last step count as milestones.
        self.milestones = _ascending(chain([0], demo.milestones(trace), [self.last]), progress)
        calls = array("i", paced(trace.steps_where(lambda s: s.event is not Event.STEP), progress))
        self.stops: dict[StepSize, Sequence[int]] = {
            StepSize.DETAIL: range(self.last + 1),
            StepSize.CALLS: calls[: bisect_right(calls, self.last)],
            StepSize.MILESTONES: self.milestones,
        }
        self._question_steps = _ascending(demo.question_steps(trace), progress)
        asked = (demo.question(trace[step]) for step in paced(self._question_steps, progress))
        self.has_questions = any(asked)
        self.deepest = max(trace.call_depth, default=0)
        self._ending = self._describe_ending()
        self.counters(trace[0])  # Builds the counters' indexes here, not at the first paint.

    @property
    def title(self) -> str:
        mistake = self.demo.mistake
        return self.scene.title or (f"Broken: {mistake.title}" if mistake else self.demo.title)

    def at(self, step: int, asked: Question | None = None) -> Snapshot:
        """Past its end a recording waits at its last step, as the shorter of a pair does."""
        return self.trace.snapshot(min(step, self.last), asked)

    # Words

    def caption(self, now: Snapshot) -> Caption:
        if now.event is Event.START:
            return Caption(self.demo.introduction(), Tone.PLAIN)
        return self._ending if now.event is Event.END else self.demo.caption(now)

    def counters(self, now: Snapshot) -> str:
        return "  ·  ".join(self.demo.counters(now))

    def signature(self, call: Call) -> str:
        """`merge([1, 3], [2, 6])`. An argument that is not shown stands as its name, or as …."""
        if own := self.demo.signature(call):
            return own
        shown = {name: self.demo.show(name, value) for name, value in call.arguments.items()}
        names = self.trace.parameters[call.function]
        arguments = [shown.get(name) or name for name in names]
        last = max((place for place, name in enumerate(names) if shown.get(name)), default=0)
        if len(names) - last > 2:
            arguments[last + 1 :] = ["…"]
        return f"{call.function}({', '.join(arguments)})"

    def frame_details(self, frame: Frame, now: Snapshot) -> list[str]:
        """What the call stack says beneath a frame's signature."""
        variables = self.demo.frame_variables(frame)
        shown = ((name, self.demo.show(name, value)) for name, value in variables.items())
        hidden = now.asked.hides if now.asked and frame.call == now.call else ()
        details = [f"{n} = {'?' if n in hidden else text}" for n, text in shown if text is not None]
        if frame.call.returned_by(now.index):
            result = self.demo.call_result(frame.call)
            verb = "raises" if now.kind == "unwind" else "returns"
            return [f"{verb} {result}" if result else verb, *details]
        state = self.demo.frame_state(frame)
        return [*details, state] if state else details

    def _describe_ending(self) -> Caption:
        trace, now = self.trace, self.trace[-1]
        if own := self.demo.last_caption():
            return own
        match trace.ending:
            case Ending.RESULT:
                return self.demo.verdict(trace.result)
            case Ending.STEP_LIMIT:
                text = f"The recording stops at its limit of {self.last - 1:,} steps, unfinished."
            case Ending.OVERFLOW:
                cause = self.demo.overflow_cause(now)
                text = f"Stack overflow: {now.depth:,} calls are waiting, {cause}."
            case _:
                text = f"The code fails with {type(trace.result).__name__}: {trace.result}."
        return Caption(text, Tone.CONFLICT)

    # Moving

    def after(self, step: int, size: StepSize) -> int:
        stops = self.stops[size]
        place = bisect_right(stops, step)
        return stops[place] if place < len(stops) else self.last

    def before(self, step: int, size: StepSize) -> int:
        stops = self.stops[size]
        return stops[max(bisect_left(stops, step) - 1, 0)]

    def over(self, step: int) -> int:
        """The return of the call that starts here or next; failing that, the next step."""
        for now in (self.at(step), self.at(step + 1)):
            if now.event is Event.CALL:
                return min(now.call.last, self.last)
        return min(step + 1, self.last)

    def back_over(self, step: int) -> int:
        """The start of the call that returns here or just did; failing that, the step before."""
        previous = max(step - 1, 0)
        for now in (self.at(step), self.at(previous)):
            if now.event is Event.RETURN:
                return now.call.first
        return previous

    def questions(self, start: int = 0, stop: int = NEVER) -> Iterator[tuple[int, Question]]:
        """Each step from `start` up to but not including `stop` that has a question, with it."""
        steps = self._question_steps
        for place in range(bisect_left(steps, start), bisect_left(steps, stop)):
            if question := self.demo.question(self.trace[steps[place]]):
                yield steps[place], question


def _ascending(steps: Iterable[int], progress: Progress) -> Sequence[int]:
    """Each once. They mostly come in order, and sorting them in one go would stall the window."""
    found = array("i")
    for step in paced(steps, progress):
        if not found or step > found[-1]:
            found.append(step)
        elif found[place := bisect_left(found, step)] != step:
            found.insert(place, step)
    return found


def first_difference(a: Recording[Any], b: Recording[Any], progress: Progress) -> int | None:
    """The first step at which two runs part, or None if they never do."""
    steps = min(len(a.trace), len(b.trace))
    pairs = zip(a.trace.landmarks(), b.trace.landmarks(), strict=False)
    for count, (one, other) in enumerate(pairs):
        if not count % 100:
            progress.report("Looking for the first difference", min(1, one.index / steps))
        if one.differs_from(other):
            return one.index
    return None if a.trace.ending is b.trace.ending else min(a.last, b.last)
