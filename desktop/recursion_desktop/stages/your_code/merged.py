"""The call tree with each repeat merged into the call that first worked it out."""

from bisect import bisect_right
from collections import defaultdict

from PySide6.QtCore import QPointF, QRectF, QSizeF

from recursion_core.programs.demo import ProgramDemo
from recursion_core.progress import Progress, paced
from recursion_core.tracing import Call, Recording, Snapshot, Tone
from recursion_core.words import counted
from recursion_desktop.drawing.canvas import Align, Canvas, between, centred, inset
from recursion_desktop.drawing.fitting import scale_to_fit, shrunk
from recursion_desktop.drawing.stage import GoTo, Stage
from recursion_desktop.drawing.text import text_width

MOST_NODES = 300
_SIZE, _HEIGHT, _ROW = 24, 42, 72


class MergedStage(Stage[ProgramDemo]):
    name = "graph"
    max_zoom = 8.0

    @classmethod
    def suits(cls, recording: Recording[ProgramDemo]) -> bool:
        trace = recording.trace
        repeats = len(recording.demo.repeats.steps) + len(trace.steps("recall"))
        return repeats > 0 and len(trace.call_first) - repeats <= MOST_NODES

    def prepare(self, progress: Progress) -> None:
        trace = self.trace
        self._times: defaultdict[int, list[int]] = defaultdict(list)  # When each node is called.
        self._edges: dict[tuple[int, int], int] = {}  # And when each is first followed.
        for call in paced(trace.calls(), progress):
            self._times[node := self._node(call)].append(call.first)
            if parent := call.parent:
                self._edges.setdefault((self._node(parent), node), call.first)
        # A call ends after all that it needs, so this order puts each below all who need it.
        self._row = dict.fromkeys(self._times, 0)
        for start, end in sorted(self._edges, key=lambda e: (-trace.call_last[e[0]], e[0])):
            self._row[end] = max(self._row[end], self._row[start] + 1)
        self._rows: defaultdict[int, list[int]] = defaultdict(list)
        for node, row in self._row.items():
            self._rows[row].append(node)
        calls = {node: Call(trace, node) for node in self._times}
        self._labels = {node: self.recording.signature(call) for node, call in calls.items()}
        widest = max(text_width(self._text(node, trace[-1]), _SIZE, bold=True) for node in calls)
        self._column = widest + 76

    def _node(self, call: Call) -> int:
        return (self.demo.repeats.repeat_of(call) or call).index

    def _text(self, node: int, now: Snapshot) -> str:
        call = Call(self.trace, node)
        result = call.returned_by(now.index) and self.demo.call_result(call)
        return f"{self._labels[node]} = {result}" if result else self._labels[node]

    def whole_size(self, now: Snapshot) -> QSizeF:
        columns = max(2, *map(len, self._rows.values()))
        return QSizeF(columns * self._column + 24, (max(self._rows) + 1) * _ROW + 24)

    def describe(self, now: Snapshot) -> str:
        nodes = sum(times[0] <= now.index for times in self._times.values())
        return f"A graph of {counted(nodes, 'different call')} so far."

    def paint(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        size = self.whole_size(now)
        with shrunk(canvas, area, scale_to_fit(area, size.width(), size.height())) as room:
            self._paint_graph(canvas, inset(room, 12), now, t)

    def _paint_graph(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        theme, down = canvas.theme, area.height() / (max(self._rows) + 1)
        boxes = {}
        for row, nodes in self._rows.items():
            # Lone nodes zigzag, so that an edge which skips a row has a way past.
            shift = 0.0 if len(nodes) > 1 else (area.width() - self._column) * (row % 2 - 0.5) / 1.6
            for place, node in enumerate(nodes):
                x = area.left() + area.width() * (place + 0.5) / len(nodes) + shift
                width = text_width(self._text(node, now), _SIZE, bold=True) + 20
                boxes[node] = centred(QPointF(x, area.top() + (row + 0.5) * down), width, _HEIGHT)
        stack = [self._node(frame.call) for frame in now.frames()]
        path = set(zip(stack[1:], stack, strict=False))
        for edge, step in self._edges.items():
            if step <= now.index:
                colour, width = (theme.active, 4) if edge in path else (theme.line, 2)
                reach = t if step == now.index else 1
                rows = range(self._row[edge[0]] + 1, self._row[edge[1]])
                passed = [[boxes[node] for node in self._rows[row]] for row in rows]
                *way, tip = _route(boxes[edge[0]], boxes[edge[1]], passed)
                tip = between(way[-1], tip, reach)
                canvas.shape([*way, tip], None, colour, width)
                canvas.arrowhead(tip, way[-1], colour, 13)
        for node, box in boxes.items():
            if not (times := bisect_right(self._times[node], max(1, now.index))):
                continue
            fill, outline, ink = theme.cell(Tone.LOOKING if [node] == stack[:1] else Tone.ACTIVE)
            if node not in stack and Call(self.trace, node).returned_by(now.index):
                fill, outline = theme.tint(theme.done, 0.08), theme.done
            canvas.box(box, fill, outline, 2.2 if node in stack else 1.2)
            canvas.text(self._text(node, now), box.center(), _SIZE, ink, bold=True)
            if times > 1:
                at = QPointF(box.right() + 6, box.center().y())
                canvas.text(f"×{times:,}", at, _SIZE, theme.conflict, bold=True, align=Align.LEFT)
            canvas.spot(box, GoTo(self._times[node][0]), f"Called {counted(times, 'time')}")


def _route(start: QRectF, end: QRectF, passed: list[list[QRectF]]) -> list[QPointF]:
    """Straight, but round any box that is in the way in the rows between."""
    lean = max(-0.3, min(0.3, (end.center().x() - start.center().x()) / 600))
    way = [QPointF(start.center().x() + lean * start.width(), start.bottom())]
    tip = QPointF(end.center().x() - lean * end.width(), end.top() - 2)
    for box in (inset(box, -14, -4) for row in passed for box in row):
        if (drop := tip.y() - way[-1].y()) > 0 and box.top() > way[-1].y():
            x = between(way[-1], tip, (box.center().y() - way[-1].y()) / drop).x()
            if box.left() < x < box.right():
                x = box.left() if x < box.center().x() else box.right() + 32  # Past its count.
                way += QPointF(x, box.top()), QPointF(x, box.bottom())
    return [*way, tip]
