"""The working of one call: the split, the sub-products, and the sum that joins them."""

from PySide6.QtCore import QPointF, QRectF

from recursion_core.classics.karatsuba import KaratsubaDemo, digits
from recursion_core.classics.products import in_hand, reached
from recursion_core.tracing import Call, Snapshot, Tone
from recursion_core.words import raised
from recursion_desktop.drawing.canvas import Align, Canvas, centred, cut_left, cut_top, inset
from recursion_desktop.drawing.stage import GoTo
from recursion_desktop.drawing.text import LEGIBLE, fitting_size, text_width
from recursion_desktop.stages.classics.products import (
    COST_HEIGHT,
    TRAIL_HEIGHT,
    lineage,
    paint_cost,
    paint_product,
    paint_trail,
)
from recursion_desktop.stages.classics.stage import ClassicStage


def _fitted(number: int, width: float) -> str:
    """With as many digits as are legible in a width."""
    return digits(number, max(5, int(width / text_width("0", LEGIBLE, mono=True))))


class WorkingStage(ClassicStage[KaratsubaDemo]):
    name = "working"
    least_size = (440, 390)

    def describe(self, now: Snapshot) -> str:
        call = in_hand(now)
        known = [digits(child.result) for child in call.children if child.returned_by(now.index)]
        products = ", ".join(known) or "none yet"
        return f"The working of {self.demo.call_label(call)}. Sub-products: {products}."

    def paint_picture(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        call = in_hand(now)
        trail, area = cut_top(area, TRAIL_HEIGHT)
        area, cost = cut_top(area, area.height() - COST_HEIGHT)
        numbers, rest = cut_top(area, area.height() * 0.25)
        cards, addition = cut_top(rest, area.height() * 0.31)
        paint_trail(canvas, trail, [self.demo.call_label(each) for each in lineage(call)])
        paint_cost(canvas, cost, self.demo, now)
        split = reached(call, "split", now)
        fresh = t if split and split.index == now.index else 1
        self._paint_numbers(canvas, numbers, call, split, fresh)
        if split:
            with canvas.faded(fresh):
                self._paint_products(canvas, inset(cards, 0, 6), call, now, t)
            self._paint_addition(canvas, inset(addition, 0, 4), call, now, t)
        elif call.returned_by(now.index):
            text = f"= {_fitted(call.result, area.width() - 40)}"
            size = fitting_size(text, area.width(), 32, mono=True)
            canvas.text(text, cards.center(), size, canvas.theme.done, bold=True, mono=True)

    def _paint_numbers(
        self, canvas: Canvas, area: QRectF, call: Call, split: Snapshot | None, t: float
    ) -> None:
        """Each number whole, or with its halves drawn apart."""
        y, room = area.top() + area.height() * 0.42, (area.width() - 50) / 2
        canvas.text("×", QPointF(area.center().x(), y), 26)
        longest = max(len(_fitted(number, room - 50)) for number in call.arguments.values())
        size = min(32, area.height() * 0.36, (room - 50) / (0.6 * (longest + 1)))
        for side, (name, letters) in enumerate((("x", "ab"), ("y", "cd"))):
            parts = {name: _fitted(call.arguments[name], room - 50)}
            if split:
                parts = {letter: _fitted(split[letter], room / 2 - 25) for letter in letters}
                if "…" not in parts[letters[1]] and split["half"] <= longest:
                    parts[letters[1]] = parts[letters[1]].zfill(split["half"])
            widths = [text_width(text, size, mono=True) + 16 for text in parts.values()]
            whole = sum(widths) + 10 * t * (len(parts) - 1)
            x = area.center().x() + (28 if side else -28 - whole)
            for (letter, text), width in zip(parts.items(), widths, strict=True):
                box = QRectF(x, y - size * 0.75, width, size * 1.5)
                canvas.cell(box, "", Tone.ACTIVE)
                canvas.text(text, box.center(), size, bold=True, mono=True)
                below = QPointF(box.center().x(), box.bottom() + 13)
                canvas.text(letter, below, 18, canvas.theme.active, bold=True)
                x += width + 10 * t

    def _paint_products(
        self, canvas: Canvas, area: QRectF, call: Call, now: Snapshot, t: float
    ) -> None:
        theme, children = canvas.theme, call.children
        pitch, line = area.width() / len(children), area.height() * 0.3
        size = max(LEGIBLE, min(22, line * 0.75))
        for place, (name, child) in enumerate(zip(self.demo.products, children, strict=True)):
            centre = QPointF(area.left() + (place + 0.5) * pitch, area.center().y())
            card, room = centred(centre, pitch - 8, area.height()), pitch - 20
            paint_product(canvas, card, child, now)
            canvas.text(
                name, centre - QPointF(0, line), fitting_size(name, room, size, True), bold=True
            )
            if child.first <= now.index:
                text = " × ".join(_fitted(n, room / 2 - 12) for n in child.arguments.values())
                canvas.text(text, centre, fitting_size(text, room, size))
                canvas.spot(card, GoTo(child.first), " × ".join(map(str, child.arguments.values())))
            if child.returned_by(now.index):
                text = f"= {_fitted(child.result, room - 24)}"
                with canvas.faded(t if child.last == now.index else 1):
                    at, fitted = centre + QPointF(0, line), fitting_size(text, room, size, True)
                    canvas.text(text, at, fitted, theme.done, bold=True)

    def _paint_addition(
        self, canvas: Canvas, area: QRectF, call: Call, now: Snapshot, t: float
    ) -> None:
        """Each term joins the column as it becomes known, then slides left by its shift."""
        theme, (ac, bd, *_) = canvas.theme, call.children
        cross, total = reached(call, "cross", now), reached(call, "combine", now)
        high_zeros = len(str(total["high"] // ac.result)) - 1 if total and ac.result else 0
        rows = (
            ("ac", ac.result if ac.returned_by(now.index) else None, high_zeros),
            (
                f"cross = {self.demo.cross_sum(cross)}" if cross else "cross = ad + bc",
                cross["cross"] if cross else None,
                total["half"] if total else 0,
            ),
            ("bd", bd.result if bd.returned_by(now.index) else None, 0),
            ("x × y", total.value if total else None, 0),
        )
        length = len(str(call.result)) + 1
        pitch = area.height() / len(rows)
        size = int(max(LEGIBLE, min(28, pitch * 0.75, area.width() * 0.45 / (0.6 * length))))
        digit = text_width("0", size, mono=True)
        width = min(area.width() * 0.6, digit * length + 20)
        margin = max(0, (area.width() - width - 300) / 2)
        names, column = cut_left(inset(area, margin, 0), area.width() - 2 * margin - width)
        slid = t if total and total.index == now.index else 1
        for row, (name, value, zeros) in enumerate(rows):
            y, last = area.top() + (row + 0.5) * pitch, row == len(rows) - 1
            room = names.width() - 12
            colour = theme.finished if value is None else theme.text
            if fitting_size(name, room, LEGIBLE) < LEGIBLE:
                name = name.partition(" =")[0]
            fitted = max(LEGIBLE, fitting_size(name, room, 20))
            canvas.text(
                name, QPointF(names.left(), y), fitted, colour, align=Align.LEFT, width=room
            )
            end = QPointF(column.right(), y)
            if value is None:
                canvas.text("?", end, size, colour, mono=True, align=Align.RIGHT)
                continue
            if digit * length > width:  # Too long to line up: the shift is written as a power.
                power = " × 10" + raised(zeros) if zeros else ""
                text, zeros = _fitted(value, width - digit * len(power)) + power, 0
            else:
                text = str(value)
            with canvas.faded(slid if last else 1):
                at, colour = end - QPointF(digit * zeros * slid, 0), theme.done if last else colour
                canvas.text(text, at, size, colour, bold=True, mono=True, align=Align.RIGHT)
            if zeros:
                with canvas.faded(slid**4):
                    canvas.text(
                        "0" * zeros, end, size, theme.finished, mono=True, align=Align.RIGHT
                    )
        y = area.bottom() - pitch
        canvas.line(QPointF(names.left(), y), QPointF(column.right(), y), theme.text, 1.5)
