"""A stage paints one demo. It is not a widget: the window and export use the same one."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from copy import copy
from typing import Any, ClassVar, Generic, Self, TypeVar

from msgspec import Struct
from PySide6.QtCore import QRectF, QSizeF

from recursion_core.progress import Progress
from recursion_core.tracing import Demo, Recording, Snapshot
from recursion_desktop.drawing.canvas import Canvas

DemoT = TypeVar("DemoT", bound=Demo[Any])


class GoTo(Struct, frozen=True):
    """The key of a spot that, when clicked, moves the player to a step."""

    step: int


class Stage(ABC, Generic[DemoT]):
    name: ClassVar[str]  # Shown in the View menu and saved in lessons, so it never changes.
    # Zooming gives `paint` a larger area, so labels appear as soon as they fit.
    max_zoom = 1.0
    zooms_height = True
    # False for a picture that is the same at every step, such as a chart. What
    # `describe` says is then its caption.
    follows_steps = True
    # False for a picture, such as a live game, that the code and call stack have no bearing on.
    shows_code = True
    # False where a stack overflow is not to be painted in its place.
    shows_overflow = True
    # False for a picture without the input. If a question needs that, `stand_in` is painted.
    shows_input = True
    stand_in: "Stage[Any] | None" = None
    # What has been entered on the picture by hand, and what is being edited there. See `marked`.
    draft: Any = None
    selected: Hashable = None

    def __init__(self, recording: Recording[DemoT], progress: Progress) -> None:
        self.recording, self.demo, self.trace = recording, recording.demo, recording.trace
        self.prepare(progress)

    @classmethod
    def suits(cls, recording: Recording[DemoT]) -> bool:
        """Of a demo's stages, the first that suits is shown unless another is asked for."""
        return True

    def marked(self, draft: Any, selected: Hashable) -> Self:
        """A copy that shares its layout, since a stage never changes once it is prepared."""
        if (draft, selected) == (self.draft, self.selected):
            return self
        marked = copy(self)
        marked.draft, marked.selected = draft, selected
        return marked

    def prepare(self, progress: Progress) -> None:
        """Runs once, in the worker. Layout may use the whole trace, so that it holds still."""

    @abstractmethod
    def paint(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        """Fill `area`, using only the steps so far.

        `t` is how far the glide from the step before has come: 0 at its start, 1 at rest.
        """

    @abstractmethod
    def describe(self, now: Snapshot) -> str:
        """The picture in words, for a screen reader."""

    def whole_size(self, now: Snapshot) -> QSizeF:
        """The least area in which everything is drawn and legible, for export."""
        return QSizeF(0, 0)
