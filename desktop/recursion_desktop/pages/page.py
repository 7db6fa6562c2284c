"""What the class sees at one stop, as a value."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Protocol

from msgspec import Struct
from PySide6.QtCore import QRectF

from recursion_core.lessons.lesson import View
from recursion_core.tracing import Caption, Choice, Snapshot
from recursion_core.tracing.route import Stop
from recursion_desktop.drawing.canvas import Canvas, Spot
from recursion_desktop.stages.prepared import PreparedScene


class Content(Protocol):
    """What a page shows when it shows no demo, such as a section's heading."""

    def paint(self, canvas: Canvas, rect: QRectF) -> None: ...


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

    @property
    def is_pair(self) -> bool:
        return len(self.prepared) > 1

    def sides(self) -> Iterator[Side]:
        for each in self.prepared:
            now = each.recording.at(self.stop.step, self.stop.asked)
            yield Side(each, now, self.stop.caption or self.said or each.caption(now))

    def buttons(self, on_stage: Iterable[Spot]) -> tuple[Choice, ...]:
        """The choices that the picture has no place for. In a call tree, that is all of them."""
        if self.stop.asked is None:
            return ()
        keys = {spot.key for spot in on_stage}
        return tuple(c for c in self.stop.asked.choices if c.spot is None or c.spot not in keys)


def glide_of(now: Snapshot, step: int, t: float) -> float:
    """The side of a pair that has finished keeps still while the other glides."""
    return t if now.index == step else 1
