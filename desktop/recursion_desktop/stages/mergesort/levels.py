"""Why mergesort takes n log n: every level merges n items, and there are log n levels."""

from PySide6.QtCore import QLineF, QPointF, QRectF

from recursion_core.progress import Progress
from recursion_core.sorting.demo import MergesortDemo
from recursion_core.sorting.items import Item
from recursion_core.sorting.levels import Level, levels_of
from recursion_core.tracing import Recording, Snapshot, Tone
from recursion_core.words import counted
from recursion_desktop.drawing.canvas import (
    Align,
    Canvas,
    between,
    centred,
    cut_left,
    cut_top,
    inset,
)
from recursion_desktop.drawing.fitting import ShrinkingStage
from recursion_desktop.drawing.marks import paint_cross
from recursion_desktop.drawing.text import LEGIBLE, fitting_size, text_width
from recursion_desktop.stages.mergesort.merging import Merging

_HEADING, _FOOT = 26, 76
_LEAST_ROW = 19
_LEAST_CELL = 20  # In a narrower slot, an item is a bar as high as its rank.
_THINNEST = 2  # Where bars would be thinner, one stands for several.


class LevelStage(ShrinkingStage[MergesortDemo]):
    name = "work per level"

    @classmethod
    def suits(cls, recording: Recording[MergesortDemo]) -> bool:
        return recording.demo.levels > 0

    def prepare(self, progress: Progress) -> None:
        demo = self.demo
        self._levels = levels_of(demo.items, self.trace, progress)
        self._ranks = max(item.rank for item in demo.items) + 1
        self._longest = max(demo.labels, key=len)
        self.least_size = 480, max(320, _LEAST_ROW * len(self._levels) + _HEADING + _FOOT + 20)

    def describe(self, now: Snapshot) -> str:
        work = ", ".join(f"{count:,}" for count in self.demo.work_per_level(now))
        return f"Comparisons so far on each level, from the top: {work}. None can pass n."

    def paint_in(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        n, levels = len(self.demo.items), self.demo.levels
        area = inset(area, 14, 10).adjusted(0, _HEADING, 0, 0)
        area, foot = cut_top(area, area.height() - _FOOT)
        pitch = area.height() / len(self._levels)
        size = max(LEGIBLE, min(28, pitch * 0.4, area.width() / 30))
        sizes = [_sizes(level, n) for level in self._levels]
        sizes_width = max(text_width(text, size * 0.9) for text in sizes) + 16
        work_width = text_width(f"{n * levels:,} ≤ {levels}n", size * 1.15, True) + 14
        work_width = max(work_width, text_width("comparisons", LEGIBLE))
        if area.width() - sizes_width - work_width < 400:
            sizes, sizes_width = [], 0
        brace, rest = cut_left(area, size * 3.2 + 32)
        cells, rest = cut_left(rest, rest.width() - sizes_width - work_width)
        _Rows(self.demo, self._levels, self._ranks, self._longest, canvas, cells, now, t).paint()
        for row, text in enumerate(sizes):
            at = QPointF(rest.left() + sizes_width / 2, area.top() + (row + 0.5) * pitch)
            canvas.text(text, at, max(LEGIBLE, size * 0.9), canvas.theme.finished)
        if sizes:
            at = QPointF(rest.left() + sizes_width / 2, area.top() - _HEADING / 2)
            canvas.text("lists", at, LEGIBLE, canvas.theme.finished)
        self._paint_brace(canvas, brace.adjusted(0, pitch * 0.15, 0, -pitch * 1.15), size)
        self._paint_work(canvas, cut_left(rest, sizes_width)[1], now, size * 1.15)

        recurrence, result = cut_top(foot.adjusted(0, 6, 0, 0), 42)
        canvas.text("T(n) = 2 T(n/2) + n", recurrence.center(), 32, bold=True)
        text = f"Up to n = {n:,} on each of {counted(levels, 'level')}: about n log₂ n in all"
        canvas.text(text, result.center(), fitting_size(text, result.width(), 20))

    def _paint_brace(self, canvas: Canvas, area: QRectF, size: float) -> None:
        colour, x, n = canvas.theme.active, area.right() - 16, len(self.demo.items)
        top, bottom, tick = QPointF(x, area.top()), QPointF(x, area.bottom()), QPointF(9, 0)
        canvas.shape([top + tick, top, bottom, bottom + tick], None, colour, 2.5)
        lines = ["log₂ n", "levels"] + ["rounded", "up"] * (n.bit_count() > 1)
        for row, line in enumerate(lines):
            y = area.center().y() + (row - (len(lines) - 1) / 2) * size * 1.2
            at = QPointF((area.left() + x - 6) / 2, y)
            canvas.text(line, at, size if row < 2 else LEGIBLE, colour, bold=not row)

    def _paint_work(self, canvas: Canvas, area: QRectF, now: Snapshot, size: float) -> None:
        """A column of comparisons, each with its bound, added up beside the last row."""
        theme, work = canvas.theme, self.demo.work_per_level(now)
        pitch, total = area.height() / (len(work) + 1), f"≤ {len(work)}n" if work[1:] else "≤ n"
        x = area.right() - text_width(total, size, True)
        at = area.topRight() - QPointF(0, _HEADING / 2)
        canvas.text("comparisons", at, LEGIBLE, theme.finished, align=Align.RIGHT)
        for row, (count, bound) in enumerate([*((c, "≤ n") for c in work), (sum(work), total)]):
            y = area.top() + row * pitch + (pitch / 2 if row < len(work) else min(pitch / 2, size))
            canvas.text(f"{count:,}", QPointF(x - 7, y), size, bold=True, align=Align.RIGHT)
            canvas.text(bound, QPointF(x, y), size, theme.active, bold=True, align=Align.LEFT)
        y = area.bottom() - pitch
        canvas.line(QPointF(area.left() + 8, y), QPointF(area.right(), y), theme.text, 2)


def _sizes(level: Level, n: int) -> str:
    """`4 × 2`, or `4 × 1–2` where the lists differ."""
    shortest, spare = divmod(n, level.lists)
    return f"{level.lists:,} × {shortest:,}" + (f"–{shortest + 1:,}" if spare else "")


class _Rows:
    """The levels at one step, with each list as full as its merge has made it."""

    def __init__(
        self,
        demo: MergesortDemo,
        levels: list[Level],
        ranks: int,
        longest: str,
        canvas: Canvas,
        area: QRectF,
        now: Snapshot,
        t: float,
    ) -> None:
        self.demo, self.levels, self.ranks = demo, levels, ranks
        self.canvas, self.theme, self.area, self.now, self.t = canvas, canvas.theme, area, now, t
        self.merging = Merging.at(now)
        self.slot, self.pitch = area.width() / len(demo.items), area.height() / len(levels)
        self.stride = self.slot * 0.82  # The rest of a slot keeps one list apart from the next.
        self.size = fitting_size(
            longest, self.stride * 0.8, min(self.stride * 0.6, self.pitch * 0.36, 36), True
        )
        self.has_cells = self.slot >= _LEAST_CELL and self.size >= 10
        self.height = self.pitch * 0.7
        if self.has_cells:
            self.height = min(self.pitch * 0.56, max(self.stride * 1.1, 36))

    def box(self, row: int, span: range) -> QRectF:
        middle = QPointF((span.start + span.stop) / 2 * self.slot, (row + 0.5) * self.pitch)
        return centred(self.area.topLeft() + middle, len(span) * self.stride, self.height)

    def cell(self, row: int, place: int) -> QRectF:
        level = self.levels[row]
        span = level.span(level.list_of(place))
        box = self.box(row, span)
        left = box.left() + (place - span.start) * self.stride
        return QRectF(left, box.top(), self.stride, self.height)

    def paint(self) -> None:
        for row in reversed(range(len(self.levels))):  # So that a rising item is on top.
            if row and self.area.width() / self.levels[row].lists >= _LEAST_CELL / 2:
                self.paint_edges(row)
            if self.has_cells:
                self.paint_cells(row)
            else:
                self.paint_bars(row)
        if self.merging:
            owner = self.merging.owner
            items = owner.arguments["items"]
            box = self.box(owner.depth - 1, range(items[0].place, items[0].place + len(items)))
            self.canvas.box(inset(box, -2), None, self.theme.active, 3)

    def paint_edges(self, row: int) -> None:
        level, above, lines = self.levels[row], self.levels[row - 1], []
        for span in map(level.span, range(level.lists)):
            half, whole = self.box(row, span), self.box(row - 1, above.span(above.list_of(span[0])))
            lines.append(QLineF(whole.center().x(), whole.bottom(), half.center().x(), half.top()))
        self.canvas.lines(lines, self.theme.line, 1.2)

    def paint_cells(self, row: int) -> None:
        level, canvas, now, merging = self.levels[row], self.canvas, self.now, self.merging
        heads = merging.heads if merging and merging.owner.depth == row else ()
        for span in map(level.span, range(level.lists)):
            items = [level.items[place] for place in span if level.filled_at[place] <= now.index]
            for place in span[len(items) :]:
                gap = inset(self.cell(row, place), 1, 0)
                canvas.box(gap, None, self.theme.line, 1.2, dashed=True)
            swapped = self.demo.unstable(items)
            for place, item in zip(span, items, strict=False):
                rect = inset(self.cell(row, place), 1, 0)
                tone = Tone.DONE if len(span) > 1 else Tone.FINISHED
                if len(span) > 1 and level.filled_at[place] == now.index:
                    rect.moveCenter(between(self.source(row, span, item), rect.center(), self.t))
                if item in heads:
                    tone = Tone.LOOKING if now.kind == "compare" else tone
                    canvas.spot(rect, item, self.demo.name_of(item))
                tone = Tone.CONFLICT if item in swapped and tone is Tone.DONE else tone
                canvas.cell(rect, self.demo.labels[item.place], tone, self.size)
                if item in swapped:
                    paint_cross(canvas, QPointF(rect.center().x(), rect.top() - 2), 7)

    def source(self, row: int, span: range, item: Item) -> QPointF:
        place = self.levels[row + 1].items.index(item, span.start, span.stop)
        return self.cell(row + 1, place).center()

    def paint_bars(self, row: int) -> None:
        """Sorted lists show as ramps, twice as long on each level up."""
        level, painter, theme = self.levels[row], self.canvas.painter, self.theme
        apart = self.area.width() / level.lists >= _LEAST_CELL / 2
        top = self.area.top() + (row + 0.5) * self.pitch - self.height / 2
        tracks = [QRectF(self.area.left(), top, self.area.width(), self.height)]
        if apart:
            tracks = [self.box(row, level.span(number)) for number in range(level.lists)]
        for track in tracks:
            painter.fillRect(track, theme.tint(theme.line, 0.2))
        colour = theme.finished if level is self.levels[-1] else theme.done
        every = max(1, round(_THINNEST / self.stride))
        width = self.stride if apart else self.slot
        for number, track in enumerate(tracks):
            span = level.span(number) if apart else range(len(level.items))
            for place in span[::every]:
                if level.filled_at[place] <= self.now.index:
                    high = self.height * (level.items[place].rank + 1) / self.ranks
                    left = track.left() + (place - span.start) * width
                    wide = width * min(every, span.stop - place) - (width > 5)
                    painter.fillRect(QRectF(left, track.bottom() - high, wide, high), colour)
