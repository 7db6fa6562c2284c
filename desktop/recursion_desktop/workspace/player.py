"""Where playback is, and every way of moving it. One player drives one recording or a pair."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from PySide6.QtCore import QEasingCurve, QObject, QTimer, QVariantAnimation, Signal

from recursion_core.tracing import Caption, Choice, Question, Recording, StepSize, Tone
from recursion_core.tracing.comparing import timeline_of
from recursion_core.tracing.route import Route
from recursion_desktop.workspace.queue import Action, Condition

SPEEDS = (0.25, 0.5, 1, 2, 4, 16, 100, 1000, 10_000)
_STEP_MS = 1000  # At speed 1.
_GLIDE_MS = 380
_FRAME_MS = 20  # Faster than this, a tick takes several steps.


def _press(move: Callable[["Player"], None]) -> Callable[["Player"], None]:
    """A press made while new input is being recorded is meant for the new recording."""

    @wraps(move)
    def now_or_later(player: "Player") -> None:
        player.in_turn(partial(move, player))

    return now_or_later


class Player(QObject):
    changed = Signal()  # Anything but the progress of a glide.
    glided = Signal()

    def __init__(
        self, parent: QObject, in_turn: Callable[[Action], None], motion: Condition
    ) -> None:
        super().__init__(parent)
        self.in_turn, self._motion = in_turn, motion
        self.recordings: tuple[Recording[Any], ...] = ()
        self.steps = range(1)  # What may be played.
        self.step = 0
        self.size = StepSize.DETAIL
        self.speed: float = 1
        self.predict = False
        self.asked: frozenset[int] | None = None  # The steps at which a slide chose to ask.
        self.question: Question | None = None  # Asked, and not yet answered.
        self.reveal: Caption | None = None  # Why the answer just shown is the answer.
        self._answered: tuple[int, Question] | None = None  # Where it was asked.

        self._timer = QTimer(self)
        self._timer.timeout.connect(self._tick)
        self._glide = QVariantAnimation(self)
        self._glide.setEasingCurve(QEasingCurve.Type.InOutQuad)
        self._glide.valueChanged.connect(self.glided)
        self._glide.finished.connect(self.glided)
        self._gliding_step = 0

    @property
    def route(self) -> Route:
        return Route(self.recordings, self.steps, self.size, self.predict, self.asked)

    @property
    def own_step(self) -> int:
        """Of the first recording, which in a pair may be waiting for the other."""
        return timeline_of(self.recordings).own_step(0, self.step) if self.recordings else 0

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    @property
    def gliding(self) -> bool:
        return self._glide.state() is QVariantAnimation.State.Running

    @property
    def at_start(self) -> bool:
        return self.step == self.steps[0] and not self.question

    @property
    def at_end(self) -> bool:
        return self.step == self.steps[-1]

    @property
    def picture(self) -> tuple[int, float]:
        """The step to paint, and how far the glide into it has come."""
        return (self._gliding_step, self._glide.currentValue()) if self.gliding else (self.step, 1)

    def load(
        self,
        recordings: tuple[Recording[Any], ...],
        steps: range | None = None,
        at: int = 0,
        glide: bool = False,
    ) -> None:
        """Pause at step `at`, or as near as `steps` allows. -1 is the last step."""
        self._timer.stop()
        self.recordings = recordings
        self.steps = steps or range(timeline_of(recordings).last + 1)
        at = self.steps[-1] if at < 0 else at
        self.step = at - 1
        self._go(at, glide)

    def set_size(self, size: StepSize) -> None:
        self.size = size
        self.changed.emit()

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        self._timer.setInterval(max(_FRAME_MS, round(_STEP_MS / speed)))
        self.changed.emit()

    def set_predict(self, on: bool) -> None:
        self.predict, self.question = on, None
        self.changed.emit()

    # Moving. Each of these pauses first.

    def seek(self, step: int, glide: bool = False) -> None:
        self._timer.stop()
        self._go(step, glide)

    @_press
    def forward(self) -> None:
        self._timer.stop()
        self._advance(1)

    @_press
    def back(self) -> None:
        if self.reveal and self._answered and self.predict:
            self._timer.stop()
            self._go(self._answered[0], glide=False, question=self._answered[1])
        else:
            self.seek(self.step if self.question else self.route.before(self.step), glide=True)

    @_press
    def first(self) -> None:
        self.seek(self.steps[0])

    @_press
    def last(self) -> None:
        self.seek(self.steps[-1])

    @_press
    def next_milestone(self) -> None:
        self.seek(self.route.after(self.step, StepSize.MILESTONES), glide=True)

    @_press
    def previous_milestone(self) -> None:
        self.seek(self.route.before(self.step, StepSize.MILESTONES))

    @_press
    def step_over(self) -> None:
        self._jump(Recording.over, 1)

    @_press
    def step_back_over(self) -> None:
        self._jump(Recording.back_over, -1)

    def _jump(self, target: Callable[[Recording[Any], int], int], way: int) -> None:
        """As the first side would that is still running."""
        timeline = timeline_of(self.recordings)
        for side, recording in enumerate(self.recordings):
            if timeline.step_of(side, recording.last) >= self.step + (way > 0):
                step = timeline.step_of(side, target(recording, timeline.own_step(side, self.step)))
                self.seek(step, glide=True)
                return
        self.seek(self.step + way, glide=True)

    def pause(self) -> None:
        self._timer.stop()
        self.changed.emit()

    @_press
    def play_or_pause(self) -> None:
        if self.playing or not self.recordings:
            self.pause()
            return
        self._timer.start(max(_FRAME_MS, round(_STEP_MS / self.speed)))
        if self.at_end:
            self._go(self.steps[0], glide=False)
        else:
            self._tick()

    def answer(self, choice: Choice | None) -> None:
        """Reveal the answer to the question asked, with or without the class's guess."""
        question = self.question
        if question is None:
            return
        if choice is None:
            reveal = Caption(question.why, Tone.DONE)
        elif choice == question.answer:
            reveal = Caption(f"✓ Right. {question.why}", Tone.DONE)
        else:
            reveal = Caption(f"✗ Not “{choice.label}”. {question.why}", Tone.CONFLICT)
        self._answered = self.step, question
        self._go(question.revealed_at, glide=True, reveal=reveal)

    def _tick(self) -> None:
        self._advance(max(1, round(self.speed * self._timer.interval() / _STEP_MS)))
        if self.question or self.at_end:
            self.pause()

    def _advance(self, stops: int) -> None:
        if self.question:
            self.answer(None)
            return
        step, question = self.route.advance(self.step, stops)
        self._go(step, glide=question is None, question=question)

    def _go(
        self,
        step: int,
        glide: bool,
        question: Question | None = None,
        reveal: Caption | None = None,
    ) -> None:
        step = min(max(step, self.steps[0]), self.steps[-1])
        before, self.step = self.step, step
        self.question, self.reveal = question, reveal
        self._glide.stop()
        milliseconds = _GLIDE_MS / self.speed if self.playing and self.speed > 1 else _GLIDE_MS
        if (
            glide
            and self._motion()
            and milliseconds > 3 * _FRAME_MS
            and (step > before or step == before - 1)
        ):
            # One step back is the same glide as one step forward, in reverse.
            self._gliding_step = max(step, before)
            self._glide.setStartValue(float(step < before))
            self._glide.setEndValue(float(step > before))
            self._glide.setDuration(round(milliseconds))
            self._glide.start()
        self.changed.emit()
