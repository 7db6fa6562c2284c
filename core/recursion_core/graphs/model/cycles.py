"""Which nodes need each other. Nothing here recurses, so a graph may be any depth."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from msgspec import Struct

from recursion_core.graphs.model.graph import Edge, Graph
from recursion_core.progress import Progress, paced

Needs = Mapping[str, Sequence[str]]
Group = tuple[str, ...]
Ring = tuple[str, ...]  # One cycle, ending with the node it starts with.

MOST_CYCLES = 200  # A group can hold exponentially many.
_SMALL_GROUP = 64
_STEPS_BETWEEN_CHECKS = 1000


class CyclicGroup(Struct, frozen=True):
    """Nodes that all need each other, and one cycle among them."""

    members: Group
    path: Ring


class Analysis(Struct, frozen=True):
    # Every strongly connected group, needed ones first, its members in the order written.
    order: tuple[Group, ...]
    cycles: tuple[CyclicGroup, ...]
    cycle_of: Mapping[str, int]  # For each node on a cycle, its group's index in `cycles`.

    def on_cycle(self, edge: Edge) -> bool:
        needer, needed = edge
        return needer in self.cycle_of and self.cycle_of[needer] == self.cycle_of.get(needed)


def analyse(graph: Graph, progress: Progress | None = None) -> Analysis:
    """Without cycles, the order is the one in which the three-state search finishes nodes."""
    progress = progress or Progress()
    needs = graph.needs
    order = _strong_groups(needs, progress)
    cycles = tuple(
        CyclicGroup(group, _short_cycle(needs, group, progress))
        for group in paced(order, progress)
        if len(group) > 1 or group[0] in needs[group[0]]
    )
    places = ((node, index) for index, group in enumerate(cycles) for node in group.members)
    return Analysis(tuple(order), cycles, dict(paced(places, progress)))


def cycles_within(
    graph: Graph, group: CyclicGroup, most: int = MOST_CYCLES, progress: Progress | None = None
) -> tuple[list[Ring], bool]:
    """Up to `most` of a group's cycles, shortest first, and whether those are all of them."""
    progress = progress or Progress()
    inside = among(graph.needs, group.members, progress)
    if sum(map(len, paced(inside.values(), progress))) == len(inside):  # A plain ring.
        return [group.path], True
    found = list(islice(_every_cycle(inside, progress), most + 1))
    rings = dict.fromkeys([group.path, *found])
    return sorted(islice(rings, most), key=len), len(found) <= most


def among(needs: Needs, members: Sequence[str], progress: Progress) -> dict[str, tuple[str, ...]]:
    """The part of a graph that lies between these nodes."""
    inside = set(paced(members, progress))
    return {
        node: tuple(filter(inside.__contains__, needs[node])) for node in paced(members, progress)
    }


def _strong_groups(needs: Needs, progress: Progress) -> list[Group]:
    """Tarjan's algorithm in Pearce's form, which keeps one number for each node."""
    rank: dict[str, int] = {}
    # A finished group's number is added to `placed`, which is too high to lower anyone's rank.
    placed, count = len(needs), 0
    waiting: list[str] = []
    # Flat stacks, not one of tuples: fewer objects for the garbage collector to visit.
    path: list[str] = []
    own_ranks: list[int] = []
    unexplored: list[Iterator[str]] = []
    steps = 0
    for root in paced(needs, progress):
        if root in rank:
            continue
        node, rest = root, iter(needs[root])
        own = low = rank[root] = len(rank)
        while True:
            steps += 1
            if not steps % _STEPS_BETWEEN_CHECKS:
                progress.check()
            for needed in rest:
                seen = rank.get(needed)
                if seen is None:
                    rank[node] = low
                    path.append(node)
                    own_ranks.append(own)
                    unexplored.append(rest)
                    node, rest = needed, iter(needs[needed])
                    own = low = rank[node] = len(rank)
                    break
                if seen < low:
                    low = seen
            else:
                if low < own:
                    rank[node] = low
                    waiting.append(node)
                else:
                    rank[node] = placed + count
                    while waiting and rank[waiting[-1]] >= own:
                        rank[waiting.pop()] = placed + count
                        if not len(waiting) % _STEPS_BETWEEN_CHECKS:
                            progress.check()
                    count += 1
                if not path:
                    break
                node, own, rest = path.pop(), own_ranks.pop(), unexplored.pop()
                if rank[node] < low:
                    low = rank[node]
    return _gathered(needs, rank, placed, count, progress)


def _gathered(
    nodes: Needs, rank: Mapping[str, int], first: int, count: int, progress: Progress
) -> list[Group]:
    """The nodes of each rank from `first` up, in the order written."""
    groups: list[Group] = [()] * count
    larger: dict[int, list[str]] = defaultdict(list)
    for node in paced(nodes, progress):
        number = rank[node] - first
        if groups[number]:
            larger[number].append(node)
        else:
            groups[number] = (node,)
    for number, others in paced(larger.items(), progress):
        groups[number] += tuple(others)
    return groups


def _short_cycle(needs: Needs, group: Group, progress: Progress) -> Ring:
    """The shortest cycle of two or more nodes. In a large group it starts at the first member."""
    if len(group) == 1:
        return group * 2
    allowed = set(paced(group, progress))
    best: Ring = ()
    for start in group if len(group) <= _SMALL_GROUP else group[:1]:
        allowed.remove(start)
        ring = _way_back(needs, start, allowed, progress)
        if ring and (not best or len(ring) < len(best)):
            best = ring
        if len(best) == 3:
            break
    return best


def _way_back(needs: Needs, start: str, allowed: set[str], progress: Progress) -> Ring:
    came_from: dict[str, str] = {}
    queue = [start]
    for node in paced(queue, progress):
        for needed in needs[node]:
            if needed == start and node != start:
                backwards = [node]
                for later in paced(backwards, progress):
                    if later != start:
                        backwards.append(came_from[later])
                return (*reversed(backwards), start)
            if needed in allowed and needed not in came_from:
                came_from[needed] = node
                queue.append(needed)
    return ()


def _every_cycle(needs: Needs, progress: Progress) -> Iterator[Ring]:
    """Johnson's algorithm: all cycles through one node, then those of the groups that remain."""
    groups = [tuple(needs)]
    while groups:
        group = groups.pop()
        inside = among(needs, group, progress)
        yield from _cycles_through(inside, group[0], progress)
        rest = _strong_groups(among(inside, group[1:], progress), progress)
        groups += [part for part in rest if len(part) > 1 or part[0] in needs[part[0]]]


def _cycles_through(needs: Needs, start: str, progress: Progress) -> Iterator[Ring]:
    path, unexplored, closed = [start], [iter(needs[start])], [False]
    blocked = {start}
    blocked_by: dict[str, set[str]] = defaultdict(set)
    steps = 0
    while path:
        steps += 1
        if not steps % _STEPS_BETWEEN_CHECKS:
            progress.check()
        for needed in unexplored[-1]:
            if needed == start:
                closed[-1] = True
                yield (*path, start)
            elif needed not in blocked:
                blocked.add(needed)
                path.append(needed)
                unexplored.append(iter(needs[needed]))
                closed.append(False)
                break
        else:
            node = path.pop()
            unexplored.pop()
            if not closed.pop():
                for needed in needs[node]:
                    blocked_by[needed].add(node)
            elif closed:
                closed[-1] = True
                _unblock(node, blocked, blocked_by)


def _unblock(node: str, blocked: set[str], blocked_by: dict[str, set[str]]) -> None:
    freed = [node]
    while freed:
        node = freed.pop()
        if node in blocked:
            blocked.remove(node)
            freed += blocked_by.pop(node, ())
