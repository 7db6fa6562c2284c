"""Keeping the picture still while its graph is edited."""

from collections import deque
from collections.abc import Iterator, Mapping
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from recursion_core.errors import InputError
from recursion_core.graphs.layout.geometry import (
    GAP_ACROSS,
    GAP_DOWN,
    NODE_HEIGHT,
    Box,
    Layout,
    Obstacles,
    Point,
    Route,
    Size,
)
from recursion_core.graphs.model.graph import Graph
from recursion_core.graphs.model.queries import needers
from recursion_core.progress import Progress

_ROW = NODE_HEIGHT + GAP_DOWN
_FARTHEST = 1e7


class Pins(Struct, frozen=True):
    """Places that a layout must keep. Plain data, so that a scene can hold it."""

    nodes: tuple[tuple[str, float, float], ...] = ()
    edges: tuple[tuple[str, str, Route], ...] = ()

    def __post_init__(self) -> None:
        points = [node[1:] for node in self.nodes] + [p for edge in self.edges for p in edge[2]]
        if not all(abs(x) < _FARTHEST and abs(y) < _FARTHEST for x, y in points):
            raise InputError("A node or an edge is placed too far away to be drawn.")

    @classmethod
    def of(cls, layout: Layout) -> "Pins":
        return cls(
            tuple((node, round(box.x, 1), round(box.y, 1)) for node, box in layout.boxes.items()),
            tuple(
                (*edge, tuple((round(x, 1), round(y, 1)) for x, y in route))
                for edge, route in layout.routes.items()
            ),
        )

    def suit(self, graph: Graph) -> bool:
        """Whether this is much the same graph. A very different one is better laid out afresh."""
        kept = sum(node in graph.needs for node, _, _ in self.nodes)
        changed = len(graph.needs) + len(self.nodes) - 2 * kept
        return changed <= max(2, len(graph.needs) // 3)

    def moved(self, node: str, to: Point) -> "Pins":
        """The node comes last, so it is the one to give way if it lands on another."""
        others = tuple(pin for pin in self.nodes if pin[0] != node)
        edges = tuple(edge for edge in self.edges if node not in edge[:2])
        return Pins((*others, (node, round(to[0], 1), round(to[1], 1))), edges)

    def nudged(self, node: str, way: Point, layout: Layout) -> "Pins":
        """Moves a node one step, or on past whatever stands in its way."""
        boxes = {
            n: layout.boxes[n]._replace(x=x, y=y) for n, x, y in self.nodes if n in layout.boxes
        }
        box = boxes.pop(node, layout.boxes[node])
        steps = (
            box._replace(x=box.x + way[0] * distance, y=box.y + way[1] * distance)
            for distance in count(GAP_ACROSS, GAP_ACROSS)
        )
        free = next(s for s in steps if not any(s.overlaps(b, 8) for b in boxes.values()))
        return self.moved(node, (free.x, free.y))

    def renamed(self, old: str, new: str) -> "Pins":
        names = {old: new}
        others = tuple(pin for pin in self.nodes if pin[0] not in (old, new))
        nodes = (*others, *((new, x, y) for node, x, y in self.nodes if node == old))
        edges = tuple((names.get(a, a), names.get(b, b), route) for a, b, route in self.edges)
        return replace(self, nodes=nodes, edges=edges)


def place(
    graph: Graph, sizes: Mapping[str, Size], pins: Pins, progress: Progress
) -> dict[str, Box]:
    """Pinned nodes stay. Each other node goes to the free place nearest its neighbours."""
    boxes: dict[str, Box] = {}
    obstacles = Obstacles([])
    users = needers(graph, progress)

    def settle(node: str, box: Box) -> None:
        boxes[node] = box
        obstacles.add(box)

    for node, x, y in pins.nodes:
        progress.check()
        if node in sizes:
            box = Box(x, y, *sizes[node])
            # A pinned node may stand close to another, but never on it.
            core = box._replace(
                width=box.width - 2 * GAP_ACROSS + 8, height=box.height - 2 * GAP_ACROSS + 8
            )
            settle(node, _free_near(box, obstacles, progress) if obstacles.crowd(core) else box)
    for node in _outwards(graph, users, list(boxes)):
        wish = _wish(
            [boxes[user] for user in users[node] if user in boxes],
            [boxes[needed] for needed in graph.needs[node] if needed in boxes],
        ) or min(((box.x, box.y) for box in boxes.values()), key=lambda at: (at[1], -at[0]))
        settle(node, _free_near(Box(*wish, *sizes[node]), obstacles, progress))
    return {node: boxes[node] for node in graph.needs}


def _outwards(graph: Graph, users: Mapping[str, list[str]], placed: list[str]) -> Iterator[str]:
    """The other nodes, each after one of its neighbours where it has any."""
    seen, queue, rest = set(placed), deque(placed), iter(graph.needs)
    while len(seen) < len(graph.needs):
        if queue:
            node = queue.popleft()
            others = [*graph.needs[node], *users[node]]
        else:
            others = [next(node for node in rest if node not in seen)]
        for other in others:
            if other not in seen:
                seen.add(other)
                queue.append(other)
                yield other


def _wish(above: list[Box], below: list[Box]) -> Point | None:
    if not above and not below:
        return None
    x = sum(box.x for box in above + below) / len(above + below)
    return x, max(box.y for box in above) + _ROW if above else min(box.y for box in below) - _ROW


def _free_near(box: Box, obstacles: Obstacles, progress: Progress) -> Box:
    """Tries ever farther to either side, and from some way out in the rows below as well."""
    tries = (
        box._replace(x=box.x + side * (distance - 12 * down) * GAP_ACROSS, y=box.y + down * _ROW)
        for distance in count()
        for down in range(distance // 12 + 1)
        for side in (1, -1)
    )
    while obstacles.crowd(free := next(tries)):
        progress.check()
    return free
