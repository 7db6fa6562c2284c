"""Objects that refer to one another, as a linked list or as a tree."""

import math
from functools import cached_property

from msgspec import Struct
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor

from recursion_core.tracing import Tone
from recursion_desktop.drawing.canvas import Align, Canvas, between, centred
from recursion_desktop.drawing.text import SMALLEST, fitting_size

Places = dict[int, tuple[float, int]]  # Each node's column and row.

_DOT = 6  # With a smaller radius there is no room for an outline or an arrowhead.


class Node(Struct, frozen=True):
    text: str
    links: tuple[int | None, ...]


class Linked(Struct, frozen=True, dict=True):
    nodes: dict[int, Node] = {}  # By identity.
    names: dict[int, str] = {}  # The current call's variables, and the globals.
    waiting: frozenset[int] = frozenset()  # What the calls on the stack were given.
    current: int | None = None
    aside: str = ""  # The current call's plain arguments, such as the key that it carries.

    @cached_property
    def edges(self) -> set[tuple[int, int, int]]:
        return {
            (start, field, end)
            for start, node in self.nodes.items()
            for field, end in enumerate(node.links)
            if end is not None and end in self.nodes
        }


def places_of(linked: Linked, as_list: bool) -> Places:
    """A list from its head; a tree with a column for each node, in order from left to right."""
    targets = {end for _, _, end in linked.edges}
    places: Places = {}
    seen: set[int] = set()
    for root in sorted(linked.nodes, key=targets.__contains__):
        pending = [(root, 0, False)]
        while pending:
            key, row, is_due = pending.pop()
            if is_due:
                places[key] = len(places), 0 if as_list else row
            elif key in linked.nodes and key not in seen:
                seen.add(key)
                links = linked.nodes[key].links
                order = [(-1 if link is None else link, row + 1, False) for link in links]
                order.insert(0 if as_list else len(links) // 2, (key, row, True))
                pending += reversed(order)
    return places


def paint_links(
    canvas: Canvas,
    area: QRectF,
    as_list: bool,
    plan: Linked,
    before: Linked,
    linked: Linked,
    t: float,
) -> None:
    """Nodes stand where they do in the `plan`, a state of the run, for as long as that suits."""
    theme = canvas.theme
    if not linked.nodes:
        canvas.text("No nodes yet", area.center(), 24, theme.finished)
    old, _ = _points(area, as_list, plan, before)
    new, radius = _points(area, as_list, plan, linked)
    points = {key: between(old.get(key, at), at, t) for key, at in new.items()}
    edges, old_edges = linked.edges, before.edges
    pairs = {(start, end) for start, _, end in edges}
    if radius < _DOT:
        plain = edges & old_edges
        canvas.lines([QLineF(points[a], points[b]) for a, _, b in plain], theme.finished, 1)
        edges = {e for e in edges if e not in plain or {e[0], e[2]} <= linked.waiting}
    for edge in sorted(edges):
        start, _, end = edge
        is_new = edge not in old_edges
        on_path = start in linked.waiting and end in linked.waiting and not as_list
        colour = theme.done if is_new else theme.active if on_path else theme.finished
        shift = radius * 0.35 if (end, start) in pairs else 0
        width = 4 if is_new or on_path else 2
        ends = points[start], points[end]
        _paint_arrow(canvas, *ends, radius, shift, t if is_new else 1, colour, width)
    for key, node in linked.nodes.items():
        at, is_new = points[key], key not in before.nodes
        if radius < _DOT and key not in linked.waiting and key not in linked.names:
            canvas.disc(at, max(2, radius), theme.finished)
            continue
        tone = Tone.ACTIVE if key in linked.waiting else Tone.PLAIN
        fill, outline, ink = theme.cell(Tone.LOOKING if key == linked.current else tone)
        with canvas.faded(t if is_new else 1):
            if as_list:
                canvas.box(centred(at, 2 * radius, 2 * radius), fill, outline, 2.5)
            else:
                canvas.disc(at, max(_DOT, radius), fill, outline, 3 if tone is Tone.ACTIVE else 2)
            size = fitting_size(node.text, radius * 1.7, radius, bold=True)
            if size >= SMALLEST:
                canvas.text(node.text, at, size, ink, bold=True)
        if as_list and not any(link is not None for link in node.links) and radius > 14:
            canvas.line(at + QPointF(0, radius), at + QPointF(0, radius + 18), theme.finished, 2)
            canvas.text("None", at + QPointF(0, radius + 32), 18, theme.finished)
        if name := linked.names.get(key):
            tip = at - QPointF(0, radius + 4)
            canvas.arrowhead(tip, tip - QPointF(0, 1), theme.active, 11)
            canvas.tag(name, tip - QPointF(0, 24), 18, theme.active)
    corner = area.topLeft() + QPointF(0, 16)
    canvas.text(linked.aside, corner, 24, bold=True, align=Align.LEFT, width=area.width())


def _points(
    area: QRectF, as_list: bool, plan: Linked, linked: Linked
) -> tuple[dict[int, QPointF], float]:
    """Where each node is, and the radius of all."""
    suits = linked.nodes.keys() <= plan.nodes.keys() and (as_list or linked.edges <= plan.edges)
    places = places_of(plan if suits else linked, as_list)
    area = area.adjusted(0, 36, 0, 0)
    across = area.width() / max(1, len(places))
    down = area.height() / (1 + max((row for _, row in places.values()), default=0))
    radius = min(40, across * (0.28 if as_list else 0.46), down * 0.3)
    return {
        key: area.topLeft() + QPointF((column + 0.5) * across, (row + 0.5) * down)
        for key, (column, row) in places.items()
    }, radius


def _paint_arrow(
    canvas: Canvas,
    start: QPointF,
    end: QPointF,
    radius: float,
    shift: float,
    t: float,
    colour: QColor,
    width: float,
) -> None:
    way = end - start
    length = math.hypot(way.x(), way.y())
    if length <= 2 * radius:
        return
    along = way / length
    aside = QPointF(along.y(), -along.x())
    start, end = start + along * radius + aside * shift, end - along * (radius + 2) + aside * shift
    points = [start, between(start, end, t)]
    if not way.y() and length > radius * 9:  # Round the nodes between, and not through them.
        points.insert(1, between(start, end, 0.5) + aside * radius * 3)
    head = min(14, radius * 0.6)
    canvas.shape([*points[:-1], points[-1] - along * head / 2], None, colour, min(width, radius))
    canvas.arrowhead(points[-1], points[-2], colour, head)
