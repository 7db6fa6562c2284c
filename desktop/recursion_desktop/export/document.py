"""What every export of a lesson has in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import ClassVar, Generic, TypeVar

from recursion_core.errors import InputError
from recursion_core.lessons.lesson import Lesson
from recursion_core.progress import Progress
from recursion_core.saving import replacing
from recursion_core.words import counted
from recursion_desktop.drawing.text import noting_characters
from recursion_desktop.export.glyphs import missing_glyphs
from recursion_desktop.export.options import DEFAULTS, Options

Part = TypeVar("Part")


class Export(ABC, Generic[Part]):
    """Made of parts that are counted first, so that its length can be told beforehand."""

    title: ClassVar[str]
    purpose: ClassVar[str]  # What it is for, in a line.
    ending: ClassVar[str]
    flag: ClassVar[str] = ""  # Of the command, where the ending alone means another format.
    takes: ClassVar[tuple[str, ...]] = ()  # The fields of `Options` that it reads.
    unit: ClassVar[str]  # What one part is called.
    most: ClassVar[int]

    def __init__(self, lesson: Lesson, progress: Progress, options: Options = DEFAULTS) -> None:
        self.lesson, self.options = lesson, options
        self.warnings: list[str] = []
        if not lesson.slides:
            raise InputError("The lesson has no slides to export.")
        self.length = self._count(progress)
        if self.length > self.most:
            raise InputError(
                f"That would be more than {counted(self.most, self.unit)}: "
                "choose a larger step, a shorter range or a smaller input."
            )

    def _count(self, progress: Progress) -> int:
        return sum(1 for _ in islice(self.parts(progress), self.most + 1))

    @property
    def size(self) -> str:
        return counted(self.length, self.unit)

    def save(self, path: Path, progress: Progress) -> None:
        """A cancel or a failure leaves no file, and an older one as it was."""

        def reported() -> Iterator[Part]:
            for done, part in enumerate(self.parts(progress)):
                text = f"Writing {self.unit} {done + 1:,} of {self.length:,}"
                progress.report(text, done / self.length)
                yield part
            progress.announce("Finishing the file")

        with replacing(path) as draft, noting_characters() as written:
            self.write(draft, reported())
            self.warnings += missing_glyphs(written)
            progress.check()

    @abstractmethod
    def parts(self, progress: Progress) -> Iterator[Part]: ...

    @abstractmethod
    def write(self, path: Path, parts: Iterator[Part]) -> None: ...
