"""The tree of a game's search: which nodes are unfolded, and where each stands."""

from collections.abc import Hashable, Sequence
from itertools import pairwise
from typing import Any, TypeVar

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, QSizeF

from recursion_core.games.search_demo import SearchDemo
from recursion_core.games.search_tree import Node, Value
from recursion_core.progress import Progress
from recursion_core.tracing import Event, Snapshot
from recursion_core.words import counted
from recursion_desktop.drawing.canvas import Canvas, between, centred, inset
from recursion_desktop.drawing.game_tree_painter import (
    GUTTER,
    HEADING,
    LINE,
    Card,
    Face,
    Style,
    TreePainter,
    value_place,
)
from recursion_desktop.drawing.game_tree_shapes import Shape
from recursion_desktop.drawing.stage import GoTo, Stage
from recursion_desktop.drawing.stamps import Backdrop
from recursion_desktop.drawing.text import LEGIBLE
from recursion_desktop.drawing.trees import Placed, TreeLayout, tree_around, whole_tree

DemoT = TypeVar("DemoT", bound=SearchDemo[Any])

_GAP = 27  # The least between rows, for edges and counts.
_LABEL = 17  # What a label adds to that, when it stands on the edge.
_LEAST_ROW, _MOST_ROW = 62, 210.0
MARGINS = 8, 4
_PILE = 26  # From one leaf of a pile to the next.
_MOST_COLUMNS = 128
_NARROWEST = 34  # A column gives way this far to keep a family together.
_LEAST_PICTURE = 64  # A smaller board cannot be read from the back row.


class _Plan(Struct, frozen=True):
    layout: TreeLayout[Node]
    # Leaves that stand in a pile under their parent, each with its place from the top.
    piled: dict[Node, int] = {}

    @property
    def overhang(self) -> float:
        return max(self.piled.values(), default=0) * _PILE


class GameTreeStage(Stage[DemoT]):
    max_zoom = 6.0
    # A game with boards gives their width over their height, and paints them.
    picture_shape: float | None = None
    # True if a label tells enough where a board is not searched, or would be too small to read.
    labels_suffice = False
    # True where the tree is the input: all that `children_of` gives shows from the start.
    shows_unsearched = False
    # With less room than this for each node the tree folds. A plain leaf needs less.
    least_column, least_leaf = 52.0, 34.0
    roomy_row = 86  # For boards, or for a fan of edges that passes counts and labels.
    triangles = False  # ▲ and ▼, in place of sharp and round corners.

    @property
    def draggable(self) -> bool:
        return False

    def prepare(self, progress: Progress) -> None:
        self.tree = self.demo.tree
        self.levels = self.recording.deepest
        self.widest_family = max(2, len(self.demo.game.moves(self.demo.game.start)))
        self._cached: tuple[object, _Plan] | None = None
        self._backdrop = Backdrop()

    # What a game may change

    def paint_picture(self, canvas: Canvas, rect: QRectF, node: Node, searched: bool) -> None:
        """With a `picture_shape`: a board. Of the node it may use the position and last move."""

    def paint_empty_row(self, canvas: Canvas, rect: QRectF, depth: int) -> None:
        """A row that the search has not come down to, or has come back from."""

    def shape_of(self, node: Node) -> Shape:
        if self.triangles and self.demo.game.moves(node.position):
            return Shape.UP if node.is_alices else Shape.DOWN
        if node.is_alices or self.triangles:
            return Shape.SHARP
        return Shape.ROUNDED if self.picture_shape else Shape.ROUND

    def value_of(self, node: Node, step: int) -> Value | None:
        return self.tree.value(node, step)

    def label_of(self, node: Node, step: int) -> str:
        return self.demo.node_label(node)

    def is_cut(self, node: Node, step: int) -> bool:
        return self.tree.cut_at(node) <= step

    def spot_of(self, node: Node) -> Hashable:
        """What a click on a node means. With None it cannot be clicked."""
        step = min(node.first, self.tree.cut_at(node))
        return GoTo(step) if step <= self.recording.last else None

    def tip_of(self, node: Node, step: int) -> str:
        moves = (
            self.demo.move_name(n.parent.position, n.path[-1]) for n in node.lineage if n.parent
        )
        place = f"After {', '.join(moves)}" if node.path else "The root"
        value = self.value_of(node, step)
        if self.is_cut(node, step):
            state = "Cut: it is never searched"
        elif value is None:
            state = "No value yet"
        else:
            state = f"Worth {value}" + " (an estimate)" * value.estimated
        below = node.call.calls_inside(step) if node.call and node.first <= step else 0
        place += f"\n{counted(below, 'call')} made below" * bool(below)
        return f"{place}\n{self.demo.players[not node.is_alices]} to move\n{state}"

    def _tip_at(self, node: Node, now: Snapshot) -> str:
        if node == self.tree.in_question(now):
            return "Its value is being asked for"
        return self.tip_of(node, now.index)

    # Layout

    def children_of(self, node: Node) -> Sequence[Node]:
        return self.tree.children(node) if node.call and node.ending != "recall" else ()

    def focus_of(self, now: Snapshot) -> list[Node]:
        """The path along which the tree is unfolded."""
        if now.event is Event.END and not now.has_call:
            return self.tree.best_line(now.index)
        node = self.tree.current(now)
        if now.kind == "update":  # Keep in view where the value came from.
            node = self.tree.taken(node, now.index)[-1]
        return node.lineage

    def centre_of(self, now: Snapshot) -> Node:
        """The node whose children a tall tree slides up to keep in view."""
        return self.tree.current(now)

    def _rows(self, plot: QRectF, band: float, least: float) -> int:
        below = plot.height() - (band or HEADING + least - _GAP)
        return max(2, min(self.levels, 1 + int(below / least)))

    def _plan(self, now: Snapshot, plot: QRectF, band: float) -> _Plan:
        path = self.focus_of(now)
        least = self.roomy_row if self.widest_family > 3 else self._least_row
        rows = self._rows(plot, band, least)
        above = max(0, min(len(self.centre_of(now).path) + 2, self.levels) - rows)
        key = plot.size(), band, path[-1], above
        cached = self._cached
        if cached is None or cached[0] != key:
            columns = self._columns(plot.width())
            whole = self._unfolded(plot, self._rows(plot, band, self._least_row))
            plan = whole or _Plan(
                tree_around(path[above:], self.children_of, columns, rows, above, margins=True)
            )
            self._cached = cached = key, plan
        return cached[1]

    def _unfolded(self, plot: QRectF, rows: int) -> _Plan | None:
        width = plot.width()
        leaves = self._columns(width) if self.picture_shape else int(width / self.least_leaf)
        whole = whole_tree(self.tree.root, self.children_of, min(leaves, _MOST_COLUMNS), rows)
        return _Plan(whole) if whole else self._piled(plot, rows)

    def _piled(self, plot: QRectF, rows: int) -> _Plan | None:
        """The whole tree, with each family of leaves in one column, if that fits."""
        if self.picture_shape or rows < self.levels:
            return None

        def unpiled(node: Node) -> Sequence[Node]:
            family = self.children_of(node)
            return family if any(map(self.children_of, family)) else ()

        columns = min(_MOST_COLUMNS, int(plot.width() / (self.least_column + 8)))
        layout = whole_tree(self.tree.root, unpiled, columns, rows)
        if layout is None:
            return None
        nodes, piled = list(layout.nodes), {}
        for parent in (placed for placed in layout.nodes if not placed.children):
            for place, leaf in enumerate(self.children_of(parent.node)):
                nodes.append(parent.child(leaf))
                piled[leaf] = place
        height = max(placed.row for placed in nodes) + 1
        plan = _Plan(TreeLayout(nodes, height, layout.columns), piled)
        return plan if plan.overhang + height * self._least_row <= plot.height() else None

    @property
    def _least_row(self) -> float:
        return self.roomy_row if self.picture_shape else _LEAST_ROW

    def whole_size(self, now: Snapshot) -> QSizeF:
        layout = whole_tree(self.tree.root, self.children_of, _MOST_COLUMNS, self.levels)
        columns = layout.columns if layout else 12
        return QSizeF(
            GUTTER + columns * (self.least_column + 8) + 16, self.levels * (self._least_row + 16)
        )

    def _columns(self, width: float) -> int:
        columns = max(2, min(_MOST_COLUMNS, int(width / self.least_column)))
        family = self.widest_family
        if columns >= (family * (family - 1) if self.picture_shape else family):
            return columns
        # One whole family to a row if that can be done, which also keeps boards large.
        narrowest = _NARROWEST if self.labels_suffice else self.least_leaf + 6
        return max(2, min(family, int(width / narrowest)))

    def _card(self, column: float, row: float) -> Card:
        width, height, shape = column - 5, row - _GAP, self.picture_shape
        if not shape:
            width = max(width, LEGIBLE * 3.4)  # A crowded row is narrowed afterwards.
            size = max(LEGIBLE, min(26, width / 3.2, height / 2.4))
            if self.triangles:  # A value has only the wider half to stand in.
                return Card(size * 4.8, min(height, size * 3.6), size)
            return Card(min(width, size * 3.4), min(height, size * 2.1), size)
        size = max(LEGIBLE, min(24, width / 5.5, height / 5))
        foot = size * 1.3 + 4
        # The label goes beside the picture or on the edge, whichever leaves the picture larger.
        beside = min(height - foot, (width - size - 4) / shape, 150)
        alone = min(height - foot - _LABEL, (width - 8) / shape, 150)
        picture = max(beside, alone, 1)
        if picture < _LEAST_PICTURE and self.labels_suffice:
            size = max(LEGIBLE, min(24, width / 3.6, height / 2.4))
            return Card(min(column - 3, size * 5), min(height, size * 3.7), size, holds_label=True)
        width = min(
            width, max(picture * shape + (size * 1.5 if beside > alone else 12), size * 3.6)
        )
        return Card(width, picture + foot, size, picture, holds_label=beside > alone)

    # Painting

    def describe(self, now: Snapshot) -> str:
        nodes = counted(now.count(Event.CALL), "node")
        here = self._tip_at(self.tree.current(now), now).replace("\n", ". ")
        return f"A game tree with {nodes} searched so far. {here}."

    def paint(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        self.paint_tree(canvas, inset(area, *MARGINS), now, t)

    def paint_tree(
        self, canvas: Canvas, area: QRectF, now: Snapshot, t: float, top: QSizeF | None = None
    ) -> dict[Node, QRectF]:
        """Returns where each node is. With `top`, the first keeps to that room, in the middle."""
        plot = area.adjusted(GUTTER, 0, 0, 0)
        band, widest = (top.height(), top.width()) if top else (0, plot.width())
        plan = self._plan(now, plot, band)
        layout = plan.layout
        plot.adjust(0, 0, 0, -plan.overhang)
        lower = max(1, layout.rows - 1)
        if layout.rows < self.levels:
            plot.adjust(0, 0, 0, -LINE)  # For the counts under the last row.
        room = (
            (plot.height() - band) / lower
            if band
            else (plot.height() - HEADING + _GAP) / layout.rows
        )
        card = self._card(
            max(8, min(widest, plot.width() / layout.columns)), max(_GAP + 8, min(_MOST_ROW, room))
        )
        first = plot.top() + (band or HEADING + card.height) - card.height / 2
        row = min(_MOST_ROW, (plot.bottom() - max(card.height / 2, 30) - first) / lower)

        boxes, room_in_row = {}, _room_in_rows(layout)
        for placed in layout.nodes:
            node = placed.node
            if self.shows_unsearched or node.parent is None or node.parent.first <= now.index:
                x = 0.5 if band and not placed.row else placed.x
                centre = QPointF(plot.left() + x * plot.width(), first + placed.row * row)
                width = min(card.width, room_in_row[placed.row] * plot.width() - 3)
                boxes[placed] = centred(centre, width, card.height)
                if self.triangles and self.shape_of(node) is Shape.SHARP:
                    leaf = min(width, card.text * 2.8), min(card.height, card.text * 2.1)
                    boxes[placed] = centred(centre, *leaf)
                if node in plan.piled:
                    centre += QPointF(5, plan.piled[node] * _PILE)
                    boxes[placed] = centred(centre, width - 12, _PILE - 3)

        def paint_still(canvas: Canvas) -> None:
            faces = {placed.node: self._face(placed, now, t) for placed in boxes}
            painter = TreePainter(
                self.demo, self._style(), canvas, now, t, card, boxes, faces, plan.piled
            )
            painter.paint()
            painter.paint_left_out(plot.width() / layout.columns / 2)
            drawn = max(placed.row for placed in boxes) + 1
            rows = layout.rows if self.labels_suffice else drawn
            for empty in range(drawn, rows):
                centre = QPointF(plot.center().x(), first + empty * row)
                rect = centred(centre, plot.width() - 4, card.height)
                self.paint_empty_row(canvas, rect, layout.rows_above + empty)
            painter.paint_gutter(area, first, row, range(layout.rows_above, self.levels)[:rows])

        # Only a rising value moves, and the crosses of a cut. The first step may be edited.
        if t < 1 and (self.picture_shape or (now.index and now.kind != "cut")):
            self._backdrop.paint(canvas, inset(area, -3), (now.index, area, top), paint_still)
        else:
            paint_still(canvas)
        places = {placed.node: box for placed, box in boxes.items()}
        if now.kind == "update" and t < 1:
            self._paint_rising_value(canvas, places, card, now, t)
        return places

    def _style(self) -> Style:
        return Style(
            self.levels,
            self.picture_shape,
            self.paint_picture,
            self.labels_suffice,
            self.shows_unsearched,
            self.draggable,
            self.triangles,
        )

    def _face(self, placed: Placed[Node], now: Snapshot, t: float) -> Face:
        node, step = placed.node, now.index
        # A rising value changes its parent's only when it gets there.
        rising = t < 1 and now.kind == "update" and node == self.tree.current(now)
        key = self.spot_of(node)
        return Face(
            self.label_of(node, step),
            None if node == self.tree.in_question(now) else self.value_of(node, step - rising),
            self.is_cut(node, step),
            key,
            "" if key is None else self._tip_at(node, now),
            self.shape_of(node),
            len(self.children_of(node)) if placed.paged else 0,
        )

    def _paint_rising_value(
        self, canvas: Canvas, boxes: dict[Node, QRectF], card: Card, now: Snapshot, t: float
    ) -> None:
        parent = self.tree.current(now)
        child = self.tree.taken(parent, now.index)[-1]
        if child in boxes and parent in boxes:
            start, end = (
                value_place(boxes[node], card, bool(self.picture_shape)) for node in (child, parent)
            )
            value = self.tree.value(child, now.index)
            canvas.tag(
                value.brief if value else "", between(start, end, t), card.text, canvas.theme.active
            )


def _room_in_rows(layout: TreeLayout[Node]) -> list[float]:
    """In each row, the least distance between neighbours, as a share of the width."""
    places: list[set[float]] = [set() for _ in range(layout.rows)]
    for placed in layout.nodes:
        places[placed.row] |= {placed.x, -placed.x, 2 - placed.x}  # Mirrored in the edges.
    return [min((b - a for a, b in pairwise(sorted(row))), default=1) for row in places]
