"""The program's data, in stock pictures. Beneath pictures that are flat there is room for calls."""

from typing import Any, ClassVar

from msgspec.structs import replace
from PySide6.QtCore import QRectF

from recursion_core.programs.demo import ProgramDemo
from recursion_core.programs.values import text_of
from recursion_core.progress import Progress
from recursion_core.tracing import Recording, Snapshot
from recursion_desktop.drawing.canvas import Canvas, cut_top, inset
from recursion_desktop.drawing.fitting import ShrinkingStage
from recursion_desktop.drawing.text import text_width
from recursion_desktop.stages.your_code import pictures
from recursion_desktop.stages.your_code.calls import ProgramTreeStage
from recursion_desktop.stages.your_code.stairs import StairsStage
from recursion_desktop.stages.your_code.subjects import (
    Kind,
    Subject,
    is_number,
    items_of,
    subjects_of,
)

_PICTURES: dict[Kind, type[pictures.Picture[Any]]] = {
    "towers": pictures.TowersPicture,
    "grid": pictures.BoardPicture,
    "tree": pictures.LinksPicture,
    "chain": pictures.LinksPicture,
    "table": pictures.TablePicture,
    "bars": pictures.RowPicture,
    "cells": pictures.RowPicture,
}
_MOST_PICTURES = 3
_GAP = 12
_FLAT_SHARE = 0.55  # Of the height, at most.


class DataStage(ShrinkingStage[ProgramDemo]):
    name = "data"
    least_size = (480, 400)

    @classmethod
    def suits(cls, recording: Recording[ProgramDemo]) -> bool:
        return bool(subjects_of(recording.demo))

    def subjects(self) -> list[Subject]:
        return subjects_of(self.demo)

    def prepare(self, progress: Progress) -> None:
        self._pictures: list[pictures.Picture[Any]] = []
        has_tall = False
        for subject in self.subjects():
            progress.check()
            is_flat_kind = subject.kind in ("cells", "table", "bars")
            if len(self._pictures) == _MOST_PICTURES or (has_tall and not is_flat_kind):
                continue
            if has_tall and subject.kind == "bars":
                subject = replace(subject, kind="cells")
            picture = _PICTURES[subject.kind](subject, self.demo.trace)
            is_tall = picture.height(1000) is None
            if not (is_tall and has_tall):
                self._pictures.append(picture)
            has_tall |= is_tall
            if subject.kind == "towers" and not subject.name:
                break  # The other subjects are its pegs.
        rows = [each for each in self._pictures if isinstance(each, pictures.RowPicture)]
        for row in rows:
            row.places = max(each.places for each in rows)
            row.margin = min(160, max(text_width(r.subject.name, 20, mono=True) for r in rows) + 16)
        calls = StairsStage if StairsStage.suits(self.recording) else ProgramTreeStage
        self._calls = None if has_tall else calls(self.recording, progress)

    def describe(self, now: Snapshot) -> str:
        subjects, moment = (each.subject for each in self._pictures), self.demo.trace[now.index]
        return " ".join(f"{s.name}, as {s.kind}: {text_of(s.at(moment), 200)}." for s in subjects)

    def paint_in(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        rest = inset(area, 18, 14)
        flat = {p: height for p in self._pictures if (height := p.height(rest.width()))}
        total = sum(flat.values()) + _GAP * len(flat)
        lack = max(0, total - rest.height() * _FLAT_SHARE * (1 if self._calls else 0.8))
        for picture, height in flat.items():
            band, rest = cut_top(rest, max(height * 0.75, height - lack / len(flat)))
            picture.paint(canvas, band, now.index, t)
            rest.setTop(rest.top() + _GAP)
        for picture in self._pictures:
            if picture not in flat:
                picture.paint(canvas, rest, now.index, t)
        if self._calls:
            canvas.line(rest.topLeft(), rest.topRight(), canvas.theme.border, 1)
            below = QRectF(area.left(), rest.top(), area.width(), area.bottom() - rest.top())
            self._calls.paint(canvas, below, now, t)


class _Redrawn(DataStage):
    """A list of numbers, drawn the other way."""

    instead_of: ClassVar[Kind]
    kind: ClassVar[Kind]

    @classmethod
    def suits(cls, recording: Recording[ProgramDemo]) -> bool:
        return any(map(cls._can_change, subjects_of(recording.demo)[:1]))

    @classmethod
    def _can_change(cls, subject: Subject) -> bool:
        items = items_of(subject.samples[-1])
        return subject.kind == cls.instead_of and bool(items) and all(map(is_number, items))

    def subjects(self) -> list[Subject]:
        first, *rest = subjects_of(self.demo)
        return [replace(first, kind=self.kind), *rest]


class BarsStage(_Redrawn):
    name, instead_of, kind = "bars", "cells", "bars"


class CellsStage(_Redrawn):
    name, instead_of, kind = "cells", "bars", "cells"
