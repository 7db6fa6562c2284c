"""A folder as a tree lying on its side, next to the lines printed so far."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from recursion_core.classics.folder_traversal import FolderTraversalDemo
from recursion_core.classics.folders import Entry
from recursion_core.progress import Progress
from recursion_core.tracing import Snapshot, Tone
from recursion_desktop.drawing.canvas import Align, Canvas, cut_left, cut_top, inset
from recursion_desktop.drawing.text import LEGIBLE, fitting_size, text_width
from recursion_desktop.drawing.trees import Placed, TreeLayout, tree_around, whole_tree
from recursion_desktop.stages.classics.stage import ClassicStage

_ROW, _COLUMN, _LINE = 36, 104, 24  # The least room for an entry, and for a printed line.
_GAP = 18


def _children(entry: Entry) -> list[Entry]:
    return entry.children


class FolderStage(ClassicStage[FolderTraversalDemo]):
    name = "folder"
    least_size = (480, 300)

    def prepare(self, progress: Progress) -> None:
        steps = self.trace.steps("print")
        pairs = zip(reversed(self.demo.printed), reversed(steps), strict=True)
        self._printed_at = {entry: step for (entry, _), step in pairs}

    def describe(self, now: Snapshot) -> str:
        path = "".join(entry.name for entry in self._path(now))
        return f"{now.count('print'):,} lines are printed." + (
            f" The walk is at {path}." if path else ""
        )

    def _path(self, now: Snapshot) -> list[Entry]:
        return list(dict.fromkeys(frame.call.arguments["entry"] for frame in now.frames()))[::-1]

    def paint_picture(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        tree, output = cut_left(area, area.width() - max(140, area.width() * 0.26))
        self._paint_tree(canvas, tree.adjusted(0, 0, -8, 0), now)
        self._paint_output(canvas, output.adjusted(0, 6, 0, 0), now, t)

    def _layout(self, area: QRectF, path: list[Entry]) -> TreeLayout[Entry]:
        """The tree lies on its side, so the layout's columns run down the stage."""
        down, across = max(2, int(area.height() / _ROW)), max(3, int(area.width() / _COLUMN))
        if whole := whole_tree(self.demo.root, _children, down, max(4, across)):
            return whole
        down = max(2, int((area.height() - 2 * _LINE) / _ROW))
        across = min(self.demo.levels, max(3, int(area.width() / (_COLUMN * 1.4))))
        shown = path[-across:] or [self.demo.root]
        return tree_around(shown, _children, down, across, max(0, len(path) - across))

    def _paint_tree(self, canvas: Canvas, area: QRectF, now: Snapshot) -> None:
        theme, path = canvas.theme, self._path(now)
        layout = self._layout(area, path)
        if len(layout.nodes) < len(self.demo.entries):
            area = inset(area, 0, _LINE)  # For the counts of what is out of sight.
        widths = [40.0] * layout.rows
        for placed in layout.nodes:
            wanted = min(190, text_width(placed.node.name, LEGIBLE, bold=True) + 36)
            widths[placed.row] = max(widths[placed.row], wanted)
        scale = min(1.25, (area.width() - _GAP * (layout.rows - 1)) / sum(widths))
        gap = min(70.0, (area.width() - sum(widths) * scale) / max(1, layout.rows - 1))
        height = min(38.0, area.height() / layout.columns - 5)

        def box(placed: Placed[Entry]) -> QRectF:
            left = area.left() + sum(widths[: placed.row]) * scale + gap * placed.row
            top = area.top() + placed.x * area.height() - height / 2
            return QRectF(left, top, widths[placed.row] * scale, height)

        for placed in sorted(layout.nodes, key=lambda placed: placed.node in path):
            if placed.parent:
                start, end = box(placed.parent), box(placed)
                x, y, to = start.right() + gap / 2, start.center().y(), end.center().y()
                corners = [(start.right(), y), (x, y), (x, to), (end.left(), to)]
                colour, width = (theme.active, 3.5) if placed.node in path else (theme.line, 1.2)
                canvas.shape([QPointF(*corner) for corner in corners], None, colour, width)
        for placed in layout.nodes:
            entry, tone = placed.node, Tone.PLAIN
            if entry in path:
                tone = Tone.LOOKING if entry == path[-1] else Tone.ACTIVE
            elif self._printed_at.get(entry, now.index + 1) <= now.index:
                tone = Tone.DONE
            _paint_entry(canvas, box(placed), placed, tone)
        for placed in layout.nodes:
            if placed.children:
                first = placed.children[0]
                later = len(placed.node.children) - first.left_out - len(placed.children)
                _paint_hidden(canvas, area, box(first).center().x(), first.left_out, later)
        if layout.rows_above:
            at = area.topLeft() - QPointF(0, _LINE / 2)
            text = f"← {layout.rows_above} above"
            canvas.text(text, at, LEGIBLE, theme.active, align=Align.LEFT)

    def _paint_output(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        theme = canvas.theme
        canvas.box(area, theme.window, theme.border)
        heading, page = cut_top(inset(area, 10, 4), 30)
        count = now.count("print")
        skipped = max(0, count - int(page.height() / _LINE))
        title = f"out (from {skipped + 1:,})" if skipped else "out"
        at = QPointF(page.left(), heading.center().y())
        canvas.text(title, at, LEGIBLE, theme.finished, bold=True, align=Align.LEFT)
        shown = [(e, len(line) - len(e.name)) for e, line in self.demo.printed[skipped:count]]
        margin = min((spaces for _, spaces in shown), default=0)  # Scrolled out of sight.
        for place, (entry, spaces) in enumerate(shown):
            at = QPointF(page.left(), page.top() + (place + 0.5) * _LINE)
            fresh = now.kind == "print" and skipped + place == count - 1
            indent = min((spaces - margin) * 8.5, page.width() * 0.6)
            with canvas.faded(t if fresh else 1):
                if fresh:
                    band = QRectF(area.left() + 3, at.y() - _LINE / 2, area.width() - 6, _LINE)
                    canvas.box(band, theme.looking, radius=4)
                canvas.text(
                    entry.name,
                    at + QPointF(indent, 0),
                    LEGIBLE,
                    theme.on_looking if fresh else theme.text,
                    bold=entry.is_folder,
                    mono=True,
                    align=Align.LEFT,
                    width=page.width() - indent,
                )


def _paint_hidden(canvas: Canvas, area: QRectF, x: float, earlier: int, later: int) -> None:
    ends = ("↑", earlier, area.top() - _LINE / 2), ("↓", later, area.bottom() + _LINE / 2)
    for arrow, count, y in ends:
        if count:
            canvas.text(f"{arrow} {count:,} more", QPointF(x, y), LEGIBLE, canvas.theme.finished)


def _paint_entry(canvas: Canvas, rect: QRectF, placed: Placed[Entry], tone: Tone) -> None:
    entry, (fill, outline, ink) = placed.node, canvas.theme.cell(tone)
    if placed.folded:
        canvas.box(rect.translated(3, 3), fill, outline, 1.2)
    canvas.cell(rect, "", tone)
    roomy = rect.width() > text_width(entry.name[:9], 14, bold=True) + 28
    if roomy:
        _paint_icon(canvas, QPointF(rect.left() + 13, rect.center().y()), entry, ink)
    at = QPointF(rect.left() + (25 if roomy else 4), rect.center().y())
    room = rect.right() - at.x() - 3
    size = max(13, fitting_size(entry.name, room, LEGIBLE, bold=True))
    canvas.text(entry.name, at, size, ink, bold=True, align=Align.LEFT, width=room)
    canvas.spot(rect, entry, (entry.path or entry.name) + " (a link)" * entry.is_link)


def _paint_icon(canvas: Canvas, at: QPointF, entry: Entry, ink: QColor) -> None:
    if entry.is_link:
        canvas.text("↗", at, LEGIBLE, ink, bold=True)
    elif entry.is_folder:
        corners = ((-7, -6), (-2, -6), (0, -4), (7, -4), (7, 6), (-7, 6))
        canvas.shape([at + QPointF(*corner) for corner in corners], ink)
    else:
        corners = ((-5, -7), (1, -7), (5, -3), (5, 7), (-5, 7), (-5, -7))
        canvas.shape([at + QPointF(*corner) for corner in corners], None, ink, 1.3)
