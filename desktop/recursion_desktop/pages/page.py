"""What the class sees at one stop, as a value."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Protocol

from msgspec import Struct
from PySide6.QtCore import QRectF

from recursion_core.lessons.lesson import View
from recursion_core.tracing import Caption, Choice, Snapshot
from recursion_core.tracing.comparing import Timeline, Verdict, timeline_of
from recursion_core.tracing.route import Stop
from recursion_desktop.drawing.canvas import Canvas, Spot
from recursion_desktop.pages.slides.prose import Prose
from recursion_desktop.stages.prepared import PreparedScene


class Content(Protocol):
    """What a page shows when it shows no demo, such as a section's heading."""

    @property
    def description(self) -> str:
        """What it shows under the page's heading, as plain text."""

    def paint(self, canvas: Canvas, rect: QRectF) -> None:
        """All of the page, its heading too."""


class Side(NamedTuple):
    """One scene of a page, at the page's stop."""

    scene: PreparedScene
    now: Snapshot
    caption: Caption


class Page(Struct, frozen=True):
    prepared: tuple[PreparedScene, ...] = ()  # One scene, or two compared.
    stop: Stop = Stop(0)
    view: View = View()  # Which panels are wanted.
    said: Caption | None = None  # In place of the step's caption, as when a guess is marked.
    content: Content | None = None  # In place of the scenes.
    heading: str = ""  # Along the top.
    position: str = ""  # Beside the heading, such as "5 of 24".
    takeaway: Prose | None = None  # Of a demo, in place of its captions.

    @property
    def is_pair(self) -> bool:
        return len(self.prepared) > 1

    @property
    def _timeline(self) -> Timeline:
        return timeline_of([each.recording for each in self.prepared])

    @property
    def is_verdict(self) -> bool:
        return self.verdict is not None

    @property
    def verdict(self) -> Verdict | None:
        """At the last stop of a pair, in place of the captions."""
        return self._timeline.verdict_at(self.stop.step)

    def moments(self, step: int) -> Iterator[tuple[Snapshot, bool]]:
        """Each side's snapshot at a step of the page, and whether it moved to get there."""
        timeline, asked = self._timeline, self.stop.asked
        for side, each in enumerate(self.prepared):
            own = timeline.own_step(side, step)
            now = each.recording.at(own, asked)
            now.predicting = self.view.predict and not self.is_pair
            yield now, own != timeline.own_step(side, step - 1)

    def sides(self) -> Iterator[Side]:
        for each, (now, _) in zip(self.prepared, self.moments(self.stop.step), strict=True):
            yield Side(each, now, self.stop.caption or self.said or each.caption(now))

    def buttons(self, on_stage: Iterable[Spot]) -> tuple[Choice, ...]:
        """The choices that the picture has no place for. In a call tree, that is all of them."""
        if self.stop.asked is None:
            return ()
        keys = {spot.key for spot in on_stage}
        return tuple(c for c in self.stop.asked.choices if c.spot is None or c.spot not in keys)
