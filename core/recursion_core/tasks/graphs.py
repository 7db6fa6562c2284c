"""Give the finishing order and ring the cycle; say what is rebuilt; explore a graph."""

from string import ascii_uppercase

from recursion_core.classics.exploration import ExplorationDemo
from recursion_core.graphs.demos.order_demo import OrderDemo
from recursion_core.graphs.demos.picture import name_of
from recursion_core.graphs.demos.rebuild_demo import RebuildDemo
from recursion_core.graphs.formats.writers import write_graph
from recursion_core.graphs.model.graph import Graph
from recursion_core.tasks.task import Blank, Chance, Kind, Network, Table, Task, code_of
from recursion_core.tracing import Ending, Recording, Scene
from recursion_core.words import listed

_NODES, _MOST_EDGES = range(3, 15), 24
_MOST_VISITS = 16
_VISITS_IF_ENDLESS = 10


def _suits(graph: Graph) -> bool:
    return len(graph.needs) in _NODES and 1 < graph.edge_count <= _MOST_EDGES


def _names(graph: Graph, nodes: list[str] | tuple[str, ...], between: str = ", ") -> str:
    return between.join(name_of(graph, node) for node in nodes)


def _lists(graph: Graph, heading: str) -> Table:
    """A drawing cannot say in which order the edges are taken."""
    rows = [(name_of(graph, node), _names(graph, to) or "–") for node, to in graph.needs.items()]
    return Table([("Node", heading), *rows])


def _relettered(graph: Graph, chance: Chance) -> tuple[str, dict[str, str]]:
    """The same shape, with other names and its edges in another order; and each node's name."""
    letters = chance.shuffled(ascii_uppercase[: len(graph.needs)])
    new = dict(zip(graph.needs, letters, strict=True))
    first, *others = graph.needs
    nodes = [first, *sorted(others, key=new.__getitem__)]
    needs = {new[n]: tuple(new[m] for m in chance.shuffled(graph.needs[n])) for n in nodes}
    return write_graph(Graph(needs), "rules"), new


def _finishing_order(recording: Recording[OrderDemo], _: Chance | None) -> Task | None:
    demo, trace = recording.demo, recording.trace
    graph = demo.graph
    if not _suits(graph) or demo.folded or demo.overview.cut:
        return None
    order, cycles = trace.result[0], []
    for now in map(trace.snapshot, trace.steps("cycle")):
        stack = [f.call.arguments["node"] for f in now.frames() if f.call.function == "visit"][::-1]
        cycles.append(stack[stack.index(stack[-1]) :])
    unseen, waiting, finished = demo.state_names
    starts = f"Start from {_names(graph, demo.only, ', then ')} only"
    if not demo.only:
        starts = f"Start from each node that is still {unseen}, from the top of the table down"
    met = "; ".join(_names(graph, cycle, " → ") for cycle in cycles)
    ringed = frozenset(node for cycle in cycles for node in cycle)
    missed = [name_of(graph, node) for node in demo.truth.cycle_of if node not in ringed]
    return Task(
        title="Give the finishing order"
        + ", for a part" * bool(demo.only)
        + ", and ring any cycle",
        statement=(
            f"An arrow from X to Y means that X needs Y. Every node starts {unseen}. A visit makes "
            f"it {waiting}, visits its needs in the order listed, then makes it {finished}: it "
            f"has finished. A visit to a node that is {finished} does nothing. A visit to one "
            f"that is {waiting} has met a cycle: note it, and carry on. {starts}.\n"
            "Number the nodes as they finish, and ring those of each cycle that the search meets."
        ),
        figures=(
            Network(graph, {node: str(n) for n, node in enumerate(order, 1)}, ringed),
            _lists(graph, "Needs"),
        ),
        code=code_of(recording),
        blanks=(
            Blank("Finishing order:", _names(graph, order)),
            Blank("Cycles met, if any:", met or "none", 1 + (len(cycles) > 3)),
        ),
        remark=f"On a cycle too, though not on one that is met: {listed(missed)}." * bool(missed),
        effort=len(trace.call_first),
        form=len(cycles),
        goal=(
            "put each node after all that it needs, and report a cycle if and only if there is "
            f"one. wanted is [{_names(graph, demo.only or graph.nodes)}]"
        ),
        input=(Network(graph), _lists(graph, "Needs")),
    )


def _other_order(recording: Recording[OrderDemo], chance: Chance) -> Scene:
    demo = recording.demo
    text, new = _relettered(demo.graph, chance)
    only = [new[node] for node in demo.only]
    return Scene(demo.name, {"text": text, "only": only, "names": demo.options.names})


def _rebuild(recording: Recording[RebuildDemo], _: Chance | None) -> Task | None:
    demo, stale = recording.demo, recording.trace.result
    graph = demo.graph
    if not _suits(graph) or demo.folded or demo.analysis.cycles:
        return None
    changed = _names(graph, demo.changed, " and ")
    untouched = [node for node in graph.needs if node not in (*stale, *demo.changed)]
    return Task(
        title="Say what must be rebuilt",
        statement=(
            "An arrow from X to Y means that X needs Y. A node is stale if it needs one that has "
            f"changed, or one that is stale. Now there is a change to {changed}.\n"
            "Ring the stale nodes, and give an order in which to rebuild them, each after all "
            "that it needs."
        ),
        figures=(Network(graph, {n: str(i) for i, n in enumerate(stale, 1)}, frozenset(stale)),),
        code=code_of(recording),
        blanks=(
            Blank("Rebuild, in order:", _names(graph, stale) or "nothing"),
            Blank("Neither changed nor stale:", _names(graph, untouched) or "none"),
        ),
        remark="Any order is right that puts each node after what it needs.",
        effort=len(stale),
        goal=(
            f"find all that is out of date after a change to {changed}. An arrow from X to Y "
            "means that X needs Y, so that X is among users[Y]"
        ),
        input=(Network(graph),),
    )


def _other_change(recording: Recording[RebuildDemo], chance: Chance) -> Scene:
    demo = recording.demo
    text, new = _relettered(demo.graph, chance)
    changed = chance.shuffled(new.values())[: len(demo.changed)]
    return Scene(demo.name, {"text": text, "changed": changed})


def _explore(recording: Recording[ExplorationDemo], _: Chance | None) -> Task | None:
    demo, ends = recording.demo, recording.trace.ending is Ending.RESULT
    graph, visits = demo.graph, demo.visits if ends else demo.visits[:_VISITS_IF_ENDLESS]
    if not _suits(graph) or len(visits) > _MOST_VISITS:
        return None
    start = name_of(graph, demo.start)
    rule = "A node that has been listed already is passed over."
    if not demo.options.visited:
        rule = f"Nothing is remembered. If that never ends, give the first {_VISITS_IF_ENDLESS}."
    figures = Network(graph), _lists(graph, "Leads to")
    return Task(
        title="Explore the graph" + ("" if demo.options.visited else " without a memory"),
        statement=(
            f"Explore depth first from {start}: list a node, then explore each node that it leads "
            f"to, in the order of the table. {rule}"
        ),
        figures=figures,
        code=code_of(recording),
        blanks=(
            Blank("The nodes listed:", _names(graph, visits) + ("" if ends else ", for ever")),
        ),
        effort=len(visits),
        form=ends,
        goal=f"list each node that can be reached from {start}, once",
        input=figures,
    )


def _other_graph(recording: Recording[ExplorationDemo], chance: Chance) -> Scene:
    text, new = _relettered(recording.demo.graph, chance)
    return recording.scene.but(graph=text, start=new[recording.demo.start])


KINDS = (
    Kind("order", ("dependencies",), _finishing_order, _other_order),
    Kind("rebuild", ("rebuild",), _rebuild, _other_change),
    Kind("exploration", ("exploration",), _explore, _other_graph),
)
