"""The graph algorithms as they are taught. `graph[a]` lists what a needs."""

from collections.abc import Mapping, Sequence

Links = Mapping[str, Sequence[str]]
Names = list[str]


def toposort(graph: Links, wanted: Sequence[str]) -> tuple[Names, Names]:
    state = dict.fromkeys(graph, "alive")
    order: Names = []
    cycles: Names = []
    for node in wanted:
        if state[node] != "alive":
            continue
        visit(node, graph, state, order, cycles)
    return order, cycles


def visit(node: str, graph: Links, state: dict[str, str], order: Names, cycles: Names) -> None:
    if state[node] == "dead":
        return  # step: skip
    if state[node] == "undead":
        cycles.append(node)  # step: cycle
        return  # step: carry_on
    state[node] = "undead"  # step: enter
    for need in graph[node]:
        visit(need, graph, state, order, cycles)
    state[node] = "dead"
    order.append(node)  # step: finish


def to_rebuild(changed: Sequence[str], users: Links, order: Names) -> Names:
    stale: set[str] = set()
    for node in changed:
        spread(node, users, stale)
    return [n for n in order if n in stale]


def spread(node: str, users: Links, stale: set[str]) -> None:
    for user in users[node]:
        if user in stale:  # step: look
            continue
        stale.add(user)  # step: mark
        spread(user, users, stale)
