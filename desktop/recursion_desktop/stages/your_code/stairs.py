"""Calls that each make one more, as a staircase: down to the base case, and results back up."""

import ast
from itertools import islice
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from recursion_core.programs.demo import ProgramDemo
from recursion_core.programs.values import Thing, text_of
from recursion_core.programs.waiting import filled_in, working
from recursion_core.progress import Progress
from recursion_core.tracing import Call, Recording, Snapshot, Tone
from recursion_core.tracing.trace import NEVER
from recursion_core.words import counted, shortened
from recursion_desktop.drawing.canvas import Align, Canvas, between, centred, inset
from recursion_desktop.drawing.fitting import ShrinkingStage
from recursion_desktop.drawing.stage import GoTo
from recursion_desktop.drawing.text import LEGIBLE, text_width
from recursion_desktop.stages.your_code.calls import printed_by, slot_nodes

_LEAST_ROW, _MOST_ROW = 46, 110
_LARGEST, _LEAST_FOR_NAMES = 34, 20
_INDENT, _PADDING = 1.2, 0.9  # As parts of the text's size.
_MEASURED = 30  # Rows.
_SLOT, _EQUALS = "\0", " = "


class _Stair(NamedTuple):
    """Such as `factorial(4)`, ` = 4 * `, `factorial(3)`, ``, `6`, `24`."""

    label: str
    before: str = ""
    awaited: str = ""  # Empty unless its result is used in an expression.
    after: str = ""
    received: str = ""
    result: str = ""


class StairsStage(ShrinkingStage[ProgramDemo]):
    name = "staircase"
    least_size = (520, 200)

    @classmethod
    def suits(cls, recording: Recording[ProgramDemo]) -> bool:
        depths = recording.trace.call_depth
        return len(depths) > 1 and depths[-1] == len(depths) and not recording.trace.steps("yield")

    def prepare(self, progress: Progress) -> None:
        self._count = len(self.trace.call_first)
        self._stairs: dict[int, _Stair] = {}
        self._gives_values = any(
            call.last != NEVER and call.result is not None
            for call in (Call(self.trace, 0), Call(self.trace, self._count - 1))
        )
        measured = range(0, self._count, self._count // _MEASURED + 1)
        self._widths = {
            named: max(self._width(index, named) for index in measured) for named in (True, False)
        }

    def describe(self, now: Snapshot) -> str:
        return f"A staircase of {counted(now.count('call'), 'call')}, {now.depth:,} unfinished."

    def _stair(self, index: int) -> _Stair:
        if index not in self._stairs:
            call = Call(self.trace, index)
            stair = _Stair(self.recording.signature(call), result=self._result(call))
            if index + 1 < self._count and (template := self._template(index + 1)):
                child = Call(self.trace, index + 1)
                before, _, after = template.partition(_SLOT)
                awaited, received = self.recording.signature(child), self._result(child)
                stair = stair._replace(
                    before=before, awaited=awaited, after=after, received=received
                )
            self._stairs[index] = stair
        return self._stairs[index]

    def _result(self, call: Call) -> str:
        if call.last == NEVER:
            return ""
        return self.demo.call_result(call) or ("None" if self._gives_values else "")

    def _template(self, child: int) -> str:
        """What the caller will return, with its variables' values and a slot for the child's."""
        trace = self.demo.trace
        [frame] = islice(trace[trace.call_first[child]].frames(), 1, 2)
        worked = None if self.demo.options.puzzle else working(frame)
        if not worked:
            return ""
        is_returned = isinstance(trace.outline.part_at(worked.line + 1), ast.Return)
        if not is_returned and isinstance(worked.node, ast.Call):
            return ""
        slots = slot_nodes(trace.outline, worked)
        plain = {n: text_of(v, 16) for n, v in frame.variables.items() if not isinstance(v, Thing)}
        texts, nodes = {}, [worked.node]
        for node in nodes:
            if node in slots:
                texts[node] = _SLOT
                continue
            if isinstance(node, ast.Name) and node.id in plain:
                texts[node] = f"({plain[node.id]})" if plain[node.id][0] == "-" else plain[node.id]
            nodes += [each for each in ast.iter_child_nodes(node) if isinstance(each, ast.expr)]
        text = filled_in(trace.outline, worked.node, texts)
        lead = _EQUALS if is_returned else "   "
        return lead + text if text.count(_SLOT) == 1 and len(text) < 50 else ""

    def _printed(self, call: Call, until: int) -> list[str]:
        """Before the call that it makes, and after."""
        trace = self.demo.trace
        child = Call(trace, call.index + 1) if call.index + 1 < self._count else None
        spans = [(call.first, child.first), (child.last, NEVER)] if child else [(call.first, NEVER)]
        texts = (printed_by(trace, call, start, min(stop, until)) for start, stop in spans)
        return [text and f"“{shortened(text, 20)}”" for text in texts]

    def _width(self, index: int, named: bool) -> float:
        """As a multiple of the text's size."""
        stair = self._stair(index)
        said = " ".join(self._printed(Call(self.trace, index), NEVER))
        waiting = stair.awaited if named else "?"
        slot = max(waiting, f"{stair.received}  ↑ {stair.result}", key=len)
        text = f"{stair.label}{stair.before}{slot}{stair.after}{said}"
        return text_width(text, 100, bold=True) / 100 + 3 * _PADDING

    def paint_in(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        area = inset(area, 20, 10)
        rows = min(self._count, max(2, int(area.height() / _LEAST_ROW)))
        indents = (rows - 1) * _INDENT
        named = area.width() / (self._widths[True] + indents) >= _LEAST_FOR_NAMES
        pitch = min(_MOST_ROW, area.height() / rows)
        size = min(_LARGEST, pitch * 0.42, area.width() / (self._widths[named] + indents))
        size = max(LEGIBLE, int(size))
        spare = area.width() - self._widths[named] * size
        indent = min(max(spare / max(1, rows - 1), 0), size * 2.2)
        left = area.left() + max(0, spare - indent * (rows - 1)) / 2
        top = area.center().y() - pitch * (rows - 1) / 2
        first = max(0, now.depth + 1 - rows) if now.depth < self._count else self._count - rows
        made = now.count("call") + now.count("recall")
        if first:
            corner = area.topRight() + QPointF(0, 6)
            canvas.text(f"↑ {first:,} above", corner, 18, canvas.theme.active, align=Align.RIGHT)

        places = [QPointF(left + row * indent, top + row * pitch) for row in range(rows)]
        slot, flying = None, None
        for row in range(min(rows, max(1, made) - first)):
            call, at = Call(self.trace, first + row), places[row]
            if row and call.first == now.index:
                at = between(places[row - 1], at, t)
            if row:
                self._paint_link(canvas, places[row - 1], at, size, call.returned_by(now.index))
            with canvas.faded(t if call.first == now.index else 1):
                end, next_slot = self._paint_stair(canvas, call, at, size, named, now, t)
            if slot and call.last == now.index and t < 1 and not self.demo.trace.has_failed(call):
                flying = self._stair(call.index).result, between(end, slot, t)
            slot = next_slot
        if flying:
            canvas.tag(*flying, size, canvas.theme.done)

    def _paint_link(
        self, canvas: Canvas, parent: QPointF, child: QPointF, size: float, is_over: bool
    ) -> None:
        colour, width = (canvas.theme.line, 1.5) if is_over else (canvas.theme.active, 3)
        x = max(parent.x() + size * 0.5, child.x() + size * 0.8)
        start, tip = QPointF(x, parent.y() + size * 0.8), QPointF(x, child.y() - size * 0.85)
        if tip.y() > start.y():
            canvas.line(start, tip - QPointF(0, 4), colour, width)
            canvas.arrowhead(tip, start, colour, min(11, tip.y() - start.y()))

    def _paint_stair(
        self,
        canvas: Canvas,
        call: Call,
        at: QPointF,
        size: float,
        named: bool,
        now: Snapshot,
        t: float,
    ) -> tuple[QPointF, QPointF | None]:
        """Returns where its result stands, and where its child's goes."""
        theme, trace, stair = canvas.theme, self.demo.trace, self._stair(call.index)
        x, has_ended = at.x(), call.returned_by(now.index)
        has_failed = has_ended and trace.has_failed(call)

        def write(text: str, tone: Tone = Tone.PLAIN, boxed: bool = False) -> QRectF:
            nonlocal x
            width = text_width(text, size, boxed) + size * _PADDING * boxed
            rect = centred(QPointF(x + width / 2, at.y()), width, size * 1.6)
            x, ink = x + width, theme.colour(tone)
            if boxed:
                fill, outline, ink = theme.cell(tone)
                if tone in (Tone.DONE, Tone.CONFLICT, Tone.FINISHED):
                    fill, outline, ink = (
                        theme.tint(theme.colour(tone)),
                        theme.colour(tone),
                        theme.text,
                    )
                canvas.box(rect, fill, outline, 2)
            canvas.text(text, rect.center(), size, ink, bold=boxed)
            return rect

        tone = Tone.CONFLICT if has_failed else _tone_of(stair.result) if has_ended else Tone.ACTIVE
        is_current = now.has_call and now.call == call
        box = write(stair.label, Tone.LOOKING if is_current else tone, boxed=True)
        canvas.spot(box, GoTo(call.first), stair.label)
        for text in filter(None, self._printed(call, now.index)):
            write(f"   {text}")
        child, slot = Call(trace, call.index + 1), None
        if stair.awaited and child.first <= now.index:
            write(stair.before)
            has_come = child.last < now.index or (child.last == now.index and t == 1)
            if has_come and not trace.has_failed(child):
                slot = write(stair.received, _tone_of(stair.received), boxed=True).center()
            else:
                slot = write(stair.awaited if named else "?", Tone.ACTIVE).center()
            write(stair.after)
        end = slot or box.center()
        if has_failed:
            write(f"   ✗ {stair.result}", Tone.CONFLICT)
        elif has_ended and stair.result and (not slot or stair.before + stair.after != _EQUALS):
            write(_EQUALS if not slot or stair.before.startswith(_EQUALS) else "   ↑ ")
            end = write(stair.result, _tone_of(stair.result)).center()
        if has_ended and call.index + 1 == self._count and self.demo.repeats.is_base_case(call):
            write("   base case", Tone.FINISHED)
        return end, slot


def _tone_of(result: str) -> Tone:
    return Tone.FINISHED if result == "False" else Tone.DONE
