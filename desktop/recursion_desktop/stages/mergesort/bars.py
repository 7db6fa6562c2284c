"""Mergesort as bars: the list above, and the merge under way below it."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from recursion_core.progress import Progress, paced
from recursion_core.sorting.demo import MergesortDemo
from recursion_core.sorting.items import Item
from recursion_core.tracing import Event, Snapshot, Tone
from recursion_desktop.drawing.canvas import Align, Canvas, between, centred, inset
from recursion_desktop.drawing.fitting import ShrinkingStage
from recursion_desktop.drawing.marks import paint_cross
from recursion_desktop.drawing.text import LEGIBLE, text_width
from recursion_desktop.stages.mergesort.merging import Merging

Run = tuple[int, Sequence[Item], Tone]  # Where it starts, its items, and what they are.

_THINNEST = 1.5  # Where bars would be thinner, one stands for several.
_LABEL_ROOM = 22


class _Scale(NamedTuple):
    """What every row of bars is measured by."""

    items: int
    ranks: int
    label_rows: list[Sequence[str]]
    label_width: float


class BarStage(ShrinkingStage[MergesortDemo]):
    name = "bars"
    zooms_height = False

    def prepare(self, progress: Progress) -> None:
        ranks = max(item.rank for item in self.demo.items) + 1
        label_rows: list[Sequence[str]] = [self.demo.labels]
        if any(self.demo.input.details):  # Equal keys are told apart by their records' names.
            label_rows.append(
                [self.demo.show("", item) or "" for item in paced(self.demo.items, progress)]
            )
        longest = (max(row, key=len) for row in label_rows)
        label_width = max(text_width(text, LEGIBLE, bold=True) for text in longest)
        self.scale = _Scale(len(self.demo.items), ranks, label_rows, label_width)
        self.max_zoom = max(1.0, len(self.demo.items) * max(label_width + 8, 32) / 400)

    def whole_size(self, now: Snapshot) -> QSizeF:
        return QSizeF(min(4000, len(self.demo.items) * 4), 400)

    def describe(self, now: Snapshot) -> str:
        runs = [len(items) for _, items, tone in self.runs(now) if tone is Tone.DONE]
        text = f"{len(self.demo.items):,} bars, of which {sum(runs):,} stand in sorted runs."
        merging = Merging.at(now)
        return f"{text} The merged list has {len(merging.out):,} so far." if merging else text

    def runs(self, now: Snapshot) -> list[Run]:
        """The list as it stands. All that is sorted so far is held by the frames on the stack."""
        if not now.has_call:
            finished = now.event is Event.END
            return [
                (0, self.trace.result, Tone.DONE) if finished else (0, self.demo.items, Tone.PLAIN)
            ]
        runs: list[Run] = []
        merging = Merging.at(now)
        for frame in now.frames():
            if frame.call.function == "merge":
                continue
            items, left = frame.call.arguments["items"], frame.changing.get("left")
            start, middle = items[0].place, (len(items) + 1) // 2
            if merging and frame.call == merging.owner:
                tone = Tone.CONFLICT if now.kind == "merged" else Tone.DONE  # What is left is lost.
                runs.append((start + merging.a, merging.left[merging.a :], tone))
                runs.append((start + middle + merging.b, merging.right[merging.b :], tone))
            elif frame.call == now.call:
                returns = now.event is Event.RETURN
                runs.append(
                    (start, now.value, Tone.DONE) if returns else (start, items, Tone.ACTIVE)
                )
            elif left is None:
                runs.append((start + middle, items[middle:], Tone.PLAIN))
            else:
                runs.append((start, left, Tone.DONE))
        return runs

    def paint_in(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        area, theme = inset(area, 16, 12), canvas.theme
        half = area.height() / 2
        above = _BarRow(self.scale, canvas, area.adjusted(0, 0, 0, -half - 6))
        below = _BarRow(self.scale, canvas, area.adjusted(0, half + 6, 0, 0))
        merging = Merging.at(now)
        if now.has_call:
            items = (merging.owner if merging else now.call).arguments["items"]
            first = items[0].place
            band = QRectF(
                above.x(first), area.top(), max(2, len(items) * above.slot), area.height()
            )
            canvas.box(
                band.intersected(inset(canvas.visible, -9)), theme.tint(theme.active), radius=3
            )
            canvas.focus = QPointF(
                above.x(first + (len(merging.out) if merging else 0)), area.center().y()
            )
        for row, title in ((above, "list"), (below, "merged")):
            row.paint_base(title)

        for start, items, tone in self.runs(now):
            rising = now.kind == "sorted" and items is now.value
            swapped = self.demo.unstable(items) if tone is Tone.DONE else ()
            above.paint_run(start, items, tone, (half + 6) * (1 - t) if rising else 0, swapped)
        if merging:
            self._paint_merge(above, below, merging, now, t)

    def _paint_merge(
        self, above: "_BarRow", below: "_BarRow", merging: Merging, now: Snapshot, t: float
    ) -> None:
        items = merging.owner.arguments["items"]
        start, middle = items[0].place, items[0].place + (len(items) + 1) // 2
        settled = len(merging.out) - (merging.arriving if t < 1 and merging.arriving < 200 else 0)
        below.paint_run(start, merging.out[:settled], Tone.DONE)
        for place, item in enumerate(merging.out[settled:], start + settled):
            half, origin = (merging.left, start) if item.place < middle else (merging.right, middle)
            source, target = above.bar(origin + half.index(item), item), below.bar(place, item)
            target.moveCenter(between(source.center(), target.center(), t))
            below.canvas.box(target, below.canvas.theme.done, radius=0)
        for place, item in zip(
            (start + merging.a, middle + merging.b), merging.heads, strict=False
        ):
            bar, canvas = above.bar(place, item), above.canvas
            bar = centred(bar.center(), max(bar.width(), 4), bar.height())
            if now.kind == "compare":
                canvas.box(bar, canvas.theme.looking, canvas.theme.text, 1.2, radius=0)
            tip = QPointF(bar.center().x(), bar.top() - 3)
            canvas.arrowhead(tip, tip - QPointF(0, 1), canvas.theme.text, 9)
            canvas.spot(
                centred(bar.center(), max(bar.width(), 12), max(bar.height(), 12)),
                item,
                self.demo.name_of(item),
            )


class _BarRow:
    """One row of bars."""

    def __init__(self, scale: _Scale, canvas: Canvas, area: QRectF) -> None:
        self.scale, self.canvas = scale, canvas
        self.slot = area.width() / scale.items
        self.labelled = self.slot >= scale.label_width + 2
        self.area = area.adjusted(0, 30, 0, -_LABEL_ROOM * len(scale.label_rows) * self.labelled)
        self.stride = max(1, round(_THINNEST / self.slot))

    def x(self, place: int) -> float:
        return self.area.left() + place * self.slot

    def bar(self, place: int, item: Item) -> QRectF:
        height = self.area.height() * (item.rank + 1) / self.scale.ranks
        gap = self.slot * 0.08 if self.slot > 5 else 0
        return QRectF(self.x(place) + gap, self.area.bottom() - height, self.slot - 2 * gap, height)

    def paint_base(self, title: str) -> None:
        canvas, y = self.canvas, self.area.bottom()
        left, right = (
            max(self.area.left(), canvas.visible.left()),
            min(self.area.right(), canvas.visible.right()),
        )
        canvas.line(QPointF(left, y), QPointF(right, y), canvas.theme.line, 1)
        at = QPointF(canvas.visible.left() + 20, self.area.top() - 20)
        canvas.text(title, at, LEGIBLE, canvas.theme.finished, bold=True, align=Align.LEFT)

    def paint_run(
        self,
        start: int,
        items: Sequence[Item],
        tone: Tone,
        drop: float = 0,
        swapped: Container[Item] = (),
    ) -> None:
        canvas, painter = self.canvas, self.canvas.painter
        first = max(start, int((canvas.visible.left() - self.area.left()) / self.slot))
        stop = min(
            start + len(items), int((canvas.visible.right() - self.area.left()) / self.slot) + 1
        )
        # The same places are sampled at every step, so a dense picture does not shimmer.
        places = range(first + -first % self.stride, stop, self.stride)
        bars = [self.bar(place, items[place - start]) for place in places]
        theme, unsorted = canvas.theme, tone in (Tone.PLAIN, Tone.ACTIVE)
        strong = theme.line if tone is Tone.PLAIN else theme.colour(tone)
        # Unsorted bars are pale, so that it takes no colour to tell them from sorted ones.
        colour = theme.tint(strong, 0.25 if self.slot > 5 else 0.6) if unsorted else strong
        rim = min(2.5, self.slot / 6) if tone is Tone.ACTIVE else 1
        painter.save()
        painter.translate(0, drop)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, self.slot > 5)
        for place, bar in zip(places, bars, strict=True):
            if self.slot <= 5:  # They overlap a little, or rounding would leave seams.
                bar.setRight(self.x(min(place + self.stride, start + len(items))) + 0.25)
            elif unsorted:
                painter.fillRect(bar, strong)
                bar = inset(bar, rim, min(rim, bar.height() / 2))
            at_fault = tone is Tone.CONFLICT or items[place - start] in swapped
            painter.fillRect(bar, theme.conflict if at_fault else colour)
            if at_fault and self.slot > 10:
                paint_cross(canvas, QPointF(bar.center().x(), bar.top()), min(9, self.slot * 0.4))
        for row, labels in enumerate(self.scale.label_rows) if self.labelled else ():
            y = self.area.bottom() + 13 + row * _LABEL_ROOM
            for place in places:
                at = QPointF(self.x(place) + self.slot / 2, y)
                canvas.text(labels[items[place - start].place], at, LEGIBLE, bold=not row)
        painter.restore()
