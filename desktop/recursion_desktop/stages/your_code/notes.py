"""A program's output, and the results that have come back to its current line."""

from bisect import bisect_right
from itertools import accumulate

from recursion_core.programs.demo import ProgramDemo
from recursion_core.programs.source import called_name
from recursion_core.programs.values import text_of
from recursion_core.programs.waiting import filled_in, working
from recursion_core.progress import Progress, paced
from recursion_core.tracing import Call, Snapshot
from recursion_desktop.stages.notes import Notes, Piece, Printed
from recursion_desktop.stages.your_code.calls import slot_nodes

_MOST_FILLED_LINES = 3  # With more, a row is made only while it is needed.
_LONGEST_LINE = 300  # No panel is wide enough for more.
_SLOT = "\0"


class ProgramNotes(Notes):
    is_numbered = True

    def __init__(self, demo: ProgramDemo, progress: Progress) -> None:
        self._demo, self._trace = demo, demo.trace
        self.file_name, self.hides_code = demo.file_name, demo.options.puzzle
        self.has_output = bool(demo.trace.output)
        # The output cut into parts that each lie on one line, and the number of that line.
        self._parts = [
            (piece.step, piece.call, part)
            for piece in paced(demo.trace.output, progress)
            for part in piece.text.splitlines(keepends=True)
        ]
        self._line_of = [*accumulate((p.endswith("\n") for _, _, p in self._parts), initial=0)]
        lines = self._lines_that_use_results()
        self.filled_lines = frozenset(lines if len(lines) <= _MOST_FILLED_LINES else ())

    def _lines_that_use_results(self) -> set[int]:
        """Not those that only make a call, or only hand its result on."""
        outline, lines = self._trace.outline, set()
        for node in outline.calls.values():
            if called_name(node) in self._demo.repeats.recursive:
                part = outline.part_at(node.lineno, node.col_offset)
                if getattr(part, "value", node) is not node:
                    lines.add(getattr(part, "lineno", node.lineno) - 1)
        return lines

    def output(self, now: Snapshot, most: int) -> tuple[list[Printed], int]:
        stop = bisect_right(self._parts, now.index, key=lambda part: part[0])
        total = self._line_of[stop - 1] + 1 if stop else 0
        lines = []
        for line in range(max(0, total - most), total):
            first, end = (bisect_right(self._line_of, line + n, hi=stop) for n in (-1, 0))
            text = "".join(part for _, _, part in self._parts[first : min(end, first + 300)])
            step, call, _ = self._parts[end - 1]
            who = self._demo.signature(Call(self._trace, call)) if call >= 0 else ""
            lines.append(Printed(text.rstrip().expandtabs()[:_LONGEST_LINE], step, who))
        return lines, total

    def filled(self, now: Snapshot) -> list[Piece]:
        frame = next(self._trace[now.index].frames(), None)
        worked = working(frame) if frame else None
        if not worked or not all(slot.has_result for slot in worked.slots):
            return []
        outline = self._trace.outline
        calls = slot_nodes(outline, worked)
        if worked.node in calls:
            return []
        first, *rest = filled_in(outline, worked.node, dict.fromkeys(calls, _SLOT)).split(_SLOT)
        pieces = [Piece(first)]
        for slot, text in zip(worked.slots, rest, strict=False):
            pieces += Piece(text_of(slot.result, 16), is_result=True), Piece(text)
        if now.kind == "return":
            pieces.append(Piece(f" = {text_of(now.value, 16)}"))
        return pieces
