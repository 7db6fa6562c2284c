"""What a tab has been asked to show, as one value: the thing that undo and redo go through."""

from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path
from typing import Any

from recursion_core.lessons.demos import demo_type
from recursion_core.tracing import Scene


class Origin(Enum):
    EXAMPLE = auto()
    SLIDE = auto()
    LECTURER = auto()  # Typed, edited or opened, and so worth keeping for the next start.


@dataclass(frozen=True)
class Input:
    scenes: tuple[Scene, ...] = ()  # One, or two that are compared.
    # Entered by hand, and no scene: a practice sheet, an impossible board, or a Scene itself
    # where what was typed has been refused.
    draft: Any = None
    file: Path | None = None  # The one that it was read from, before any edits.
    origin: Origin = field(default=Origin.EXAMPLE, compare=False)
    # How it was left.
    stage: str = field(default="", compare=False)
    step: int = field(default=0, compare=False)

    @property
    def demo(self) -> str:
        return self.scenes[0].demo if self.scenes else ""

    @property
    def refused(self) -> Scene | None:
        return self.draft if isinstance(self.draft, Scene) else None

    @property
    def typed(self) -> Scene:
        """What the tab's fields should hold."""
        return self.refused or self.scenes[0]

    def characters(self) -> int:
        scenes = (*self.scenes, self.refused) if self.refused else self.scenes
        return sum(len(v) for scene in scenes for v in scene.options.values() if isinstance(v, str))


def opening_step(scene: Scene) -> int:
    return -1 if demo_type(scene.demo).opens_at_end else 0


def changed(scenes: tuple[Scene, ...], options: dict[str, Any]) -> tuple[Scene, ...]:
    """With some options changed. A mistake stays, and a pair if it did not differ in those."""
    first = scenes[0]
    alike = all(
        scene.demo == first.demo and scene.options.get(name) == first.options.get(name)
        for scene in scenes
        for name in options
    )
    if len(scenes) > 1 and alike:
        return tuple(scene.but(title=scene.title, **options) for scene in scenes)
    return (first.but(**options),)
