"""The working of one call: two matrices in quarters, the sub-products, and the result."""

import re
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from recursion_core.classics.matrices import Matrix, entry_text
from recursion_core.classics.products import in_hand, place_of, reached
from recursion_core.classics.strassen import QUARTERS, StrassenDemo
from recursion_core.tracing import Call, Snapshot, Tone
from recursion_desktop.drawing.canvas import Align, Canvas, centred, cut_top, inset
from recursion_desktop.drawing.stage import GoTo
from recursion_desktop.drawing.text import LEGIBLE, SMALLEST, fitting_size
from recursion_desktop.stages.classics.products import (
    COST_HEIGHT,
    TRAIL_HEIGHT,
    lineage,
    paint_cost,
    paint_product,
    paint_trail,
)
from recursion_desktop.stages.classics.stage import ClassicStage

_SIGN = 30  # The room for × and =.
_LETTER = 20  # The room for a quarter's name.
_CARDS_ACROSS = 4
_SUMS_HEIGHT = 48
_FORMULA = 24  # The size of one, where there is room.
# With less height, the captions and the counters alone give these.
_LEAST_FOR_SUMS, _LEAST_FOR_COST = 360, 350


def _paint_entries(
    canvas: Canvas,
    rect: QRectF,
    matrix: Matrix,
    colour: QColor,
    real: tuple[int, int] | None = None,
) -> None:
    """Entries beyond the `real` rows and columns are padding. If illegible, only the size shows."""
    rows, columns = real or (matrix.size, matrix.size)
    width, height = rect.width() / matrix.size, rect.height() / matrix.size
    size = min(26, height * 0.92)
    texts = [entry_text(cell) for cell in matrix.cells] if size >= SMALLEST else [""]
    size = fitting_size(max(texts, key=len), width - 4, size, bold=True)
    if size < SMALLEST:
        text = f"{matrix.size}×{matrix.size}"
        canvas.text(text, rect.center(), fitting_size(text, rect.width(), LEGIBLE), colour)
        return
    for place, text in enumerate(texts):
        row, column = divmod(place, matrix.size)
        at = rect.topLeft() + QPointF((column + 0.5) * width, (row + 0.5) * height)
        if row < rows and column < columns:
            canvas.text(text, at, size, colour, bold=True)
        else:
            canvas.text(text, at, size, canvas.theme.finished)


def _quarter_rects(rect: QRectF, gap: float) -> list[QRectF]:
    reach = QPointF(rect.width() + gap, rect.height() + gap) / 4
    size = (rect.width() - gap) / 2, (rect.height() - gap) / 2
    corners = ((-1, -1), (1, -1), (-1, 1), (1, 1))
    return [
        centred(rect.center() + QPointF(x * reach.x(), y * reach.y()), *size) for x, y in corners
    ]


def _paint_letter(canvas: Canvas, quarter: QRectF, place: int, letter: str) -> None:
    y = quarter.top() - _LETTER / 2 - 2 if place < 2 else quarter.bottom() + _LETTER / 2
    canvas.text(letter, QPointF(quarter.center().x(), y), 18, canvas.theme.active, bold=True)


class WorkingStage(ClassicStage[StrassenDemo]):
    name = "working"
    least_size = (440, 360)
    max_zoom = 4.0

    def describe(self, now: Snapshot) -> str:
        call = in_hand(now)
        known = sum(child.returned_by(now.index) for child in call.children)
        size, count = call.arguments["x"].size, len(self.demo.products)
        return f"The working of a {size}×{size} product, with {known} of {count} sub-products made."

    def paint_picture(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        demo, call = self.demo, in_hand(now)
        trail, area = cut_top(area, TRAIL_HEIGHT)
        if area.height() >= _LEAST_FOR_COST:
            area, cost = cut_top(area, area.height() - COST_HEIGHT)
            paint_cost(canvas, cost, demo, now)
        room_for_sums = max(_SUMS_HEIGHT, area.height() * 0.14) * (area.height() >= _LEAST_FOR_SUMS)
        area, sums = cut_top(area, area.height() - room_for_sums)
        top, cards = cut_top(area, area.height() * 0.45)
        formulas = [f"{name} = {formula}" for name, formula in demo.products.items()]
        paint_trail(canvas, trail, ["x × y", *(formulas[place_of(c)] for c in lineage(call)[1:])])

        width = min((top.width() - 2 * _SIGN) / 3, top.height() * 1.2)
        x, y, result = (
            centred(
                top.center() + QPointF(side * (width + _SIGN), 0),
                width,
                top.height() - 2 * _LETTER - 4,
            )
            for side in (-1, 0, 1)
        )
        for sign, before in (("×", x), ("=", y)):
            canvas.text(sign, QPointF(before.right() + _SIGN / 2, before.center().y()), 24)
        split = reached(call, "split", now)
        apart = 0 if split is None else t if split.index == now.index else 1
        size = call.arguments["x"].size
        rows, inner, columns = (size, size, size) if call.parent else demo.extent
        running = [c for c in call.children if c.first <= now.index <= c.last]
        used = formulas[place_of(running[0])].partition("=")[2] if running else ""
        self._paint_factor(
            canvas, x, call.arguments["x"], (rows, inner), "abcd" * bool(split), used, apart
        )
        self._paint_factor(
            canvas, y, call.arguments["y"], (inner, columns), "efgh" * bool(split), used, apart
        )
        self._paint_result(canvas, result, call, (rows, columns), now, t)
        if split:
            with canvas.faded(apart):
                self._paint_products(canvas, cards.adjusted(0, 4, 0, -4), call, now, t)
                if room_for_sums:
                    self._paint_sums(canvas, sums, call, now)

    def _in_view(self, now: Snapshot) -> str | None:
        """The quarter that is being summed, or asked about."""
        step = self.trace[now.asked.revealed_at] if now.asked else now
        return self.demo.newest_quarter(step) if step.kind == "quarter" else None

    def _paint_sums(self, canvas: Canvas, area: QRectF, call: Call, now: Snapshot) -> None:
        """How each quarter is made from the products, arranged as the quarters are."""
        known = now.variables if now.kind == "quarter" else {}
        if call.returned_by(now.index):
            known = dict(zip(QUARTERS, call.result.quarters(), strict=True))
        for (name, terms), box in zip(self.demo.sums.items(), _quarter_rects(area, 0), strict=True):
            text = f"{name} = {terms}"
            if name in known and known[name].size == 1:
                text += f" = {entry_text(known[name].cells[0])}"
            bold = name == self._in_view(now)
            colour = canvas.theme.text if bold or name in known else canvas.theme.finished
            at, room = QPointF(box.left() + 6, box.center().y()), box.width() - 10
            size = max(SMALLEST, fitting_size(text, room, min(_FORMULA, box.height() * 0.78), bold))
            canvas.text(text, at, size, colour, bold=bold, align=Align.LEFT, width=room)

    def _paint_factor(
        self,
        canvas: Canvas,
        rect: QRectF,
        matrix: Matrix,
        real: tuple[int, int],
        letters: str,
        used: str,
        apart: float,
    ) -> None:
        """Whole, or in quarters once it has `letters`. Those `used` are being looked at."""
        theme = canvas.theme
        if not letters:
            canvas.box(rect, theme.card, theme.active, 2)
            _paint_entries(canvas, inset(rect, 2), matrix, theme.text, real)
            return
        parts = zip(letters, matrix.quarters(), _quarter_rects(rect, 6 * apart), strict=True)
        for place, (letter, quarter, box) in enumerate(parts):
            if letter in used:
                canvas.box(box, theme.tint(theme.looking, 0.3), theme.text, 2.5)
            else:
                canvas.box(box, theme.card, theme.active, 1.5)
            down, across = (quarter.size * side for side in divmod(place, 2))
            _paint_entries(
                canvas, inset(box, 2), quarter, theme.text, (real[0] - down, real[1] - across)
            )
            _paint_letter(canvas, box, place, letter)

    def _paint_result(
        self,
        canvas: Canvas,
        rect: QRectF,
        call: Call,
        real: tuple[int, int],
        now: Snapshot,
        t: float,
    ) -> None:
        theme = canvas.theme
        if call.returned_by(now.index):
            canvas.box(rect, theme.tint(theme.done, 0.08), theme.done, 2.5)
            _paint_entries(canvas, inset(rect, 2), call.result, theme.done, real)
            return
        if not reached(call, "split", now):
            canvas.box(rect, None, theme.line, 1.2, dashed=True)
            canvas.text("?", rect.center(), 26, theme.finished)
            return
        known = now.variables if now.kind == "quarter" else {}
        for place, (name, box) in enumerate(zip(QUARTERS, _quarter_rects(rect, 6), strict=True)):
            _paint_letter(canvas, box, place, name)
            if now.asked and name == self._in_view(now):
                canvas.cell(box, "?", Tone.LOOKING, 26)
            elif name not in known:
                canvas.box(box, None, theme.line, 1.2, dashed=True)
            elif name == self._in_view(now):
                with canvas.faded(t):
                    canvas.box(box, theme.tint(theme.looking, 0.3), theme.text, 2.5)
                    _paint_entries(canvas, inset(box, 2), known[name], theme.text)
            else:
                canvas.box(box, theme.tint(theme.done, 0.08), theme.done, 1.2)
                _paint_entries(canvas, inset(box, 2), known[name], theme.done)

    def _signs(self, now: Snapshot) -> dict[str, str]:
        """The sub-products in the quarter being summed, each with its sign."""
        terms = self.demo.sums[name] if (name := self._in_view(now)) else ""
        return {product: sign for sign, product in re.findall(r"([+−]) (p\d)", f"+ {terms}")}

    def _paint_products(
        self, canvas: Canvas, area: QRectF, call: Call, now: Snapshot, t: float
    ) -> None:
        theme, signs = canvas.theme, self._signs(now)
        cards = _cards(area)
        products = zip(self.demo.products.items(), call.children, cards, strict=False)
        for (name, formula), child, card in products:
            if name in signs:
                canvas.box(card, theme.tint(theme.looking, 0.3), theme.text, 2.5)
            else:
                paint_product(canvas, card, child, now)
            heading, body = cut_top(inset(card, 4, 2), max(22, min(32, card.height() * 0.4)))
            title = f"{name} = {formula}"
            if fitting_size(title, heading.width(), LEGIBLE) < LEGIBLE:
                title = formula
                canvas.text(name, QPointF(body.left() + 12, body.center().y()), LEGIBLE, bold=True)
                body.setLeft(body.left() + 24)
            size = fitting_size(title, heading.width(), min(_FORMULA, heading.height() - 6))
            canvas.text(title, heading.center(), size)
            if name in signs:
                corner = card.bottomLeft() + QPointF(6, -6)
                canvas.disc(corner, 11, theme.looking, theme.text)
                canvas.text(signs[name], corner - QPointF(0, 1), 20, theme.on_looking, bold=True)
            if child.first <= now.index:
                canvas.spot(card, GoTo(child.first), self.recording.signature(child))
            if child.returned_by(now.index):
                box = centred(body.center(), min(body.width(), body.height() * 1.7), body.height())
                with canvas.faded(t if child.last == now.index else 1):
                    _paint_entries(canvas, box, child.result, theme.done)
            elif child.first <= now.index:
                text = self.demo.call_label(child)
                canvas.text(text, body.center(), fitting_size(text, body.width(), 20))
        for spare in cards[len(self.demo.products) :]:
            canvas.text("no eighth", spare.center(), LEGIBLE, theme.finished)


def _cards(area: QRectF) -> Sequence[QRectF]:
    width, height = area.width() / _CARDS_ACROSS, area.height() / 2
    return [
        inset(QRectF(area.left() + column * width, area.top() + row * height, width, height), 3)
        for row in range(2)
        for column in range(_CARDS_ACROSS)
    ]
