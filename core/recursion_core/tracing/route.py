"""Where the clicker stops on its way through a recording or a pair. Export takes the same way."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec import Struct

from recursion_core.tracing.comparing import next_stop, previous_stop
from recursion_core.tracing.demo import Caption, Tone
from recursion_core.tracing.questions import Question
from recursion_core.tracing.recording import Recording, StepSize


class Stop(NamedTuple):
    step: int
    asked: Question | None = None
    answered: Question | None = None

    @property
    def caption(self) -> Caption | None:
        """What is said in place of the step's own caption."""
        if self.asked:
            return Caption(self.asked.prompt, Tone.LOOKING)
        return Caption(self.answered.why, Tone.DONE) if self.answered else None


class Route(Struct, frozen=True):
    recordings: tuple[Recording[Any], ...]
    steps: range
    size: StepSize = StepSize.DETAIL
    predict: bool = False
    asked: frozenset[int] | None = None  # The only steps at which to ask, if a slide chose some.

    def after(self, step: int, size: StepSize | None = None) -> int:
        return min(next_stop(self.recordings, step, size or self.size), self.steps[-1])

    def before(self, step: int, size: StepSize | None = None) -> int:
        return max(previous_stop(self.recordings, step, size or self.size), self.steps[0])

    def questions(self, start: int, stop: int) -> Iterator[tuple[int, Question]]:
        """Those that are asked between two steps and answered before the route ends."""
        if self.predict and len(self.recordings) == 1:
            for step, question in self.recordings[0].questions(start, stop):
                if question.revealed_at in self.steps and (
                    self.asked is None or step in self.asked
                ):
                    yield step, question

    def advance(self, step: int, stops: int = 1) -> tuple[int, Question | None]:
        """Some stops further on, unless a question comes first."""
        target = step
        for _ in range(stops):
            target = self.after(target)
        return next(self.questions(step, target), (target, None))

    def __iter__(self) -> Iterator[Stop]:
        step = self.steps[0]
        yield Stop(step)
        while step < self.steps[-1]:
            step, question = self.advance(step)
            yield Stop(step, asked=question)
            if question:
                step = question.revealed_at
                yield Stop(step, answered=question)
