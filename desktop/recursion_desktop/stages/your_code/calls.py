"""The call tree of a program, with its repeats, its output and its exceptions."""

import ast
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Hashable
from operator import attrgetter

from PySide6.QtCore import QPointF, QRectF

from recursion_core.programs.demo import ProgramDemo
from recursion_core.programs.outline import Outline, end_of
from recursion_core.programs.phrases import label
from recursion_core.programs.trace import ProgramTrace
from recursion_core.programs.values import Thing, Value, frozen, text_of
from recursion_core.programs.waiting import Working
from recursion_core.progress import Progress
from recursion_core.tracing import Call, Snapshot
from recursion_core.tracing.trace import NO_CALL
from recursion_core.words import one_line, shortened
from recursion_desktop.drawing.call_tree import CallTreeStage, Look
from recursion_desktop.drawing.canvas import Align, Canvas, centred, inset
from recursion_desktop.drawing.fitting import scale_to_fit, shrunk
from recursion_desktop.drawing.stage import Stage
from recursion_desktop.drawing.theme import Theme

_SAMPLED_CALLS = 200
_LEGEND_HEIGHT, _LEAST_FOR_LEGEND = 22, 200
_SHORT_NAME, _CHARACTERS_ACROSS = 7, 64
_LEAST_SCALE = 0.85  # A tree is drawn this much smaller rather than folded.
_MOST_PIECES = 200  # Of output that are searched for a call's own.


def main_functions(demo: ProgramDemo) -> set[str]:
    """Those that recurse, and those that lead to them. With no recursion, all."""
    names, repeats = set(demo.trace.parameters), demo.repeats
    leading = {n for n in names if any(repeats.leads_back(n, r) for r in repeats.recursive)}
    return leading or names


def printed_by(trace: ProgramTrace, call: Call, start: int, stop: int) -> str:
    """What the call itself printed from one step to another, on one line."""
    first = bisect_left(trace.output, start, key=attrgetter("step"))
    pieces = trace.output[first : first + _MOST_PIECES]
    return one_line("".join(p.text for p in pieces if p.step <= stop and p.call == call.index))


def slot_nodes(outline: Outline, worked: Working) -> list[ast.expr]:
    """The calls in an expression whose results have come, or are awaited."""
    ends = {(slot.end_line + 1, slot.end_column) for slot in worked.slots}
    calls = (node for node in ast.walk(worked.node) if isinstance(node, ast.Call))
    return [node for node in calls if (node.end_lineno, outline.column(end_of(node))) in ends]


def plain_text(value: Value, most: int = 20) -> str:
    """As it would be written by hand in a picture, with no quotation marks."""
    if isinstance(value, str):
        return shortened(value, most) if value.isprintable() else text_of(value, most)
    return text_of(value, most)


class ProgramTreeStage(CallTreeStage, Stage[ProgramDemo]):
    def prepare(self, progress: Progress) -> None:
        calls = len(self.trace.call_first)
        seen: defaultdict[tuple[str, str], list[Hashable]] = defaultdict(list)
        for index in range(0, calls, calls // _SAMPLED_CALLS + 1):
            call = Call(self.trace, index)
            for name, value in call.arguments.items():
                seen[call.function, name].append(frozen(value, 20))
            progress.check()
        # An argument that is the same in every call tells them apart no better than none.
        self._constant = {key for key, all_ in seen.items() if len(all_) > 2 > len(set(all_))}
        # Either every call has its function's name, or only the first: a mixture would confuse.
        last = self.recording.signature(Call(self.trace, calls - 1)) if calls else ""
        leaves = self.demo.trace.call_child.count(NO_CALL)
        is_wide = len(last) > _SHORT_NAME and len(last) * leaves > _CHARACTERS_ACROSS
        self._drops_names = is_wide and len(self.functions()) == 1
        super().prepare(progress)

    def functions(self) -> set[str]:
        return main_functions(self.demo)

    def labels_of(self, call: Call) -> list[str]:
        texts = []
        for name, value in call.arguments.items():
            text = label(value, 40)
            if isinstance(value, Thing):
                text = text.replace(", ", ",").replace("'", "")
                if len(text) > 16 or text.startswith("<"):
                    continue
            elif isinstance(value, str) and value.strip():
                text = plain_text(value)
            if (call.function, name) not in self._constant:
                texts.append(text)
        short = ", ".join(texts) or call.function
        return (
            [short] if self._drops_names and call.index else [self.recording.signature(call), short]
        )

    def look_of(self, call: Call, now: Snapshot, theme: Theme) -> Look:
        demo, look = self.demo, super().look_of(call, now, theme)
        trace, has_ended = demo.trace, call.returned_by(now.index)
        if has_ended and trace.has_failed(call):
            states = [f"✗ {demo.call_result(call)}", "✗ error", "✗"]
            return Look(states, "✗", theme.conflict, theme.tint(theme.conflict, 0.3))
        if not has_ended:
            return look
        if call.result is None and (text := printed_by(trace, call, call.first, call.last)):
            text = shortened(text.replace("', '", ",").replace("['", "[").replace("']", "]"), 24)
            return look._replace(states=[f"“{text}”", text, "prints"])
        if trace.is_recalled(call) or demo.repeats.is_looked_up(call):
            return look._replace(fill=theme.card, dashed=True)
        if demo.repeats.repeat_of(call):
            fill = theme.tint(theme.conflict, 0.08)
            return look._replace(colour=theme.conflict, fill=fill, dashed=True)
        return look

    def paint(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        has_legend = bool(self.demo.repeats.steps or self.trace.steps("recall"))
        if not now.index and self.demo.call:
            text = f"{self.demo.title} = ?"
            canvas.paragraph(text, inset(area, 12), 44, bold=True, align=Align.CENTRE)
            return
        has_legend &= area.height() > _LEAST_FOR_LEGEND
        tree = area.adjusted(0, 0, 0, -_LEGEND_HEIGHT * has_legend)
        scale = scale_to_fit(tree, 0, self.unfolded_height)
        with shrunk(canvas, tree, scale if scale >= _LEAST_SCALE else 1) as room:
            super().paint(canvas, room, now, t)
        if has_legend:
            self._paint_legend(canvas, area, now)

    def _paint_legend(self, canvas: Canvas, area: QRectF, now: Snapshot) -> None:
        repeats, theme = self.demo.repeats, canvas.theme
        entries = {}
        if now.count("recalled"):
            entries["remembered"] = theme.done, theme.card
        for step in repeats.steps[: min(8, bisect_right(repeats.steps, now.index))]:
            if not (call := self.trace[step].call).returned_by(now.index):
                continue
            if repeats.is_looked_up(call):
                entries["looked up"] = theme.done, theme.card
            else:
                entries["worked out before"] = theme.conflict, theme.tint(theme.conflict, 0.08)
        at = (area & canvas.visible).bottomRight() - QPointF(16, _LEGEND_HEIGHT * 0.8)
        for text, (colour, fill) in entries.items():
            at -= QPointF(canvas.text(text, at, 18, colour, align=Align.RIGHT) + 22, 0)
            canvas.box(centred(at, 26, 18), fill, colour, 1.2, radius=4, dashed=True)
            at -= QPointF(32, 0)
