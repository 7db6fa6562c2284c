"""Depth-first exploration in words, and what it marks on the graph."""

from array import array
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import Any, ClassVar

from recursion_core.classics.algorithms.exploring import dfs, wander
from recursion_core.classics.classic import Classic, Picked, Typed
from recursion_core.errors import InputError
from recursion_core.graphs.demos.picture import EdgeMark, NodeMark, Picture, cycle_in_words, name_of
from recursion_core.progress import Progress, paced
from recursion_core.tracing import (
    Algorithm,
    Call,
    Caption,
    Choice,
    Counts,
    Event,
    Mistake,
    Options,
    Question,
    Scene,
    Snapshot,
    Tone,
    Trace,
    Traced,
    multiple_choice,
)
from recursion_core.tracing.trace import NO_CALL
from recursion_core.words import counted, listed, quoted, shortened

MAX_NODES = 200
MAX_EDGES = 600

# In a graph with more edges, only the last few on the stack are marked, or none would stand out.
_MOST_EDGES_MARKED = 60
_LATEST_EDGES = 8

_DIAMOND = "A -> B -> D; A -> C -> D; D -> E"
_CYCLE = "A -> B -> C -> A; B -> D"
_FANS = "A: B C D; B -> E; C -> E; D -> E; E: F G H; F -> I; G -> I; H -> I"
_NEVER_ADDED = Mistake(
    "never-added", "Nothing added to visited", "visited.add(node)", "# Nothing is added."
)
_COPIED = Mistake("copied", "visited is copied", "other, visited,", "other, set(visited),")


class ExplorationOptions(Options, frozen=True):
    graph: str = "A -> B -> E; A -> C -> E; A -> D; E -> F -> B; G -> D"
    start: str = ""  # The first node, if this is empty.
    visited: bool = True


class ExplorationDemo(Classic[ExplorationOptions]):
    name = "exploration"
    asks_about_input = True
    options_type = ExplorationOptions
    topic = "Graph"
    milestone_kinds = ("visit", "seen")
    inputs = (
        Typed("graph", "A graph such as A -> B -> C; A -> C", 7, from_file=True),
        Typed("start", "Start", 4),
        Picked("visited", {True: "With visited", False: "No visited"}),
    )
    examples: ClassVar = {
        "A diamond and a cycle, with visited": {},
        "Without visited, a diamond repeats a node": {"graph": _DIAMOND, "visited": False},
        "Without visited, a cycle never ends": {"graph": _CYCLE, "visited": False},
        "Diamonds in a row multiply the work": {"graph": _FANS, "visited": False},
    }

    def prepare(self, progress: Progress) -> None:
        from recursion_core.graphs.formats import read_text  # Slow to import, as is the next.
        from recursion_core.graphs.layout import lay_out

        reading = read_text(self.options.graph, progress=progress)
        self.graph = graph = reading.graph
        if not graph.needs:
            raise InputError("The graph is empty: type one such as A -> B -> C; A -> C.")
        if len(graph.needs) > MAX_NODES or self.graph.edge_count > MAX_EDGES:
            raise InputError(
                f"The graph passes the limit of {MAX_NODES} nodes or {MAX_EDGES} edges."
            )
        start = self.options.start.strip() or graph.nodes[0]
        self.start = {graph.label(node): node for node in graph.needs}.get(start, start)
        if self.start not in graph.needs:
            raise InputError(f"There is no node called {quoted(start)} to start from.")
        how = [] if reading.format == "rules" else [reading.note]
        self.layout = lay_out(graph, progress)
        self.note = " ".join([*how, *map(str, reading.warnings[:1]), self.layout.note]).strip()

        remembers = self.options.visited
        self.title = f"Exploring {'with' if remembers else 'without'} visited"
        shared = ("graph", "visited", "out")
        self.algorithm = Algorithm((dfs if remembers else wander,), shared)
        self.mistakes = (_NEVER_ADDED, _COPIED) if remembers else ()
        self.depth_limit = max(self.depth_limit, len(graph.needs) + 1)

    def run(self, traced: Traced) -> list[str]:
        out: list[str] = []
        if self.options.visited:
            traced(dfs)(self.graph.needs, self.start, set(), out)
        else:
            traced(wander)(self.graph.needs, self.start, out)
        return out

    def study(self, trace: Trace, progress: Progress) -> None:
        super().study(trace, progress)
        self.visits: list[str] = []
        self._visits_to = {node: array("i") for node in self.graph.needs}
        self._first_crossed: dict[tuple[str, str], int] = {}
        self._node_of: list[str] = []  # Each call's.
        for call in trace.calls():
            if not call.index % 200:
                progress.report("Following the visits", call.first / len(trace))
            self._node_of.append(node := call.arguments["node"])
            if trace[call.first + 1].kind == "visit":
                self.visits.append(node)
                self._visits_to[node].append(call.first + 1)
                if call.index:
                    edge = self._node_of[trace.call_parent[call.index]], node
                    self._first_crossed.setdefault(edge, call.first)

    def _times(self, node: str, now: Snapshot) -> int:
        return bisect_right(self._visits_to[node], now.index)

    def _path(self, now: Snapshot) -> list[str]:
        path, call = [], now.call.index if now.has_call else NO_CALL
        while call != NO_CALL:
            path.append(self._node_of[call])
            call = now.trace.call_parent[call]
        return path[::-1]

    def picture(self, now: Snapshot) -> Picture:
        path, picture = self._path(now), Picture()
        for node in self.graph.needs:
            times = self._times(node, now)
            badge = f"×{times:,}" if times > 1 else ""
            if node in path:
                picture.nodes[node] = NodeMark(Tone.ACTIVE, badge=badge)
            elif times:
                tone = Tone.CONFLICT if times > 1 else Tone.DONE
                picture.nodes[node] = NodeMark(tone, filled=True, badge=badge)
        waiting = list(pairwise(path))
        if self.graph.edge_count <= _MOST_EDGES_MARKED:
            crossed = (edge for edge, step in self._first_crossed.items() if step <= now.index)
            picture.edges = dict.fromkeys(crossed, EdgeMark(Tone.DONE))
        else:
            waiting = waiting[-_LATEST_EDGES:]
        picture.edges |= dict.fromkeys(waiting, EdgeMark(Tone.ACTIVE))
        picture.current = path[-1] if path else None
        if len(path) > 1 and now.event is not Event.STEP:
            picture.followed, picture.backwards = (path[-2], path[-1]), now.event is Event.RETURN
            if now.kind == "seen":
                picture.edges[picture.followed] = EdgeMark(Tone.CONFLICT, cut=True)
        return picture

    def _name(self, node: str) -> str:
        return name_of(self.graph, node)

    def introduction(self) -> str:
        how = (
            "keeping a set of the nodes visited" if self.options.visited else "remembering nothing"
        )
        return f"Explore from {self._name(self.start)}, as deep as possible first and {how}."

    def caption(self, now: Snapshot) -> Caption:
        node, parent = now["node"], now.call.parent
        name, times = self._name(node), self._times(node, now)
        match now.kind:
            case "call" if parent:
                return Caption(f"Follow the edge from {self.call_label(parent)} to {name}.")
            case "call":
                return Caption(f"Start at {name}.")
            case "seen":
                return Caption(f"Base case: {name} is in visited, so turn back.", Tone.FINISHED)
            case "visit" if times > 1:
                return Caption(f"Visit {name} again: that makes {times:,} times.", Tone.CONFLICT)
            case "visit":
                return Caption(
                    f"Visit {name} for the first time. {self._ways(node)}".strip(), Tone.LOOKING
                )
        why = "has no edge left to follow" if self.graph.needs[node] else "leads nowhere"
        back = f"go back to {self.call_label(parent)}" if parent else "the exploration is over"
        return Caption(f"{name} {why}, so {back}.", Tone.DONE)

    def _ways(self, node: str, whose: str = "Its") -> str:
        """The drawing does not show the order of a node's edges, so this says it."""
        others = [shortened(self._name(other), 12) for other in self.graph.needs[node]]
        if len(others) < 2:
            return ""
        return f"{whose} edges lead to {listed(others, most=4)}, in that order."

    def _within_reach(self) -> list[str]:
        """Found breadth first, as a check."""
        reached = [self.start]
        for node in reached:
            reached += [other for other in self.graph.needs[node] if other not in reached]
        return reached

    def result_without_animation(self, progress: Progress) -> str:
        """Such a run may take for ever, but it visits a node once for each path to it."""
        needs = {node: self.graph.needs[node] for node in self._within_reach()}
        try:
            order = list(TopologicalSorter(needs).static_order())
        except CycleError as error:
            if self.mistake is _COPIED:
                return self._judged(Counter(paced(self.tally(progress).result, progress))).text
            cycle = cycle_in_words(self.graph, error.args[1][::-1])
            return f"It never ends, because nothing stops the cycle {cycle}."
        paths = Counter([self.start])
        for node in reversed(order):
            paths.update(dict.fromkeys(needs[node], paths[node]))
        return self._judged(paths).text

    def verdict(self, result: list[str]) -> Caption:
        return self._judged({node: len(steps) for node, steps in self._visits_to.items() if steps})

    def _judged(self, times: Mapping[str, int]) -> Caption:
        if again := [self._name(node) for node, count in times.items() if count > 1]:
            work = f"{sum(times.values()):,} visits for {counted(len(times), 'node')}"
            text = f"Work is repeated: {work}, with repeats of {listed(again, most=5)}."
            return Caption(text, Tone.CONFLICT)
        if set(self._within_reach()) != times.keys():
            return Caption("Wrong: the visits are not the nodes within reach.", Tone.CONFLICT)
        beyond = [self._name(node) for node in self.graph.needs if node not in times]
        rest = f"; no path leads to {listed(beyond, most=3)}" if beyond else ""
        text = (
            f"Every node within reach of {self._name(self.start)} was visited exactly once{rest}."
        )
        return self.passed(text, "Try a diamond.")

    def overflow_cause(self, now: Snapshot) -> str:
        path = self._path(now)
        end = next(place for place, node in enumerate(path) if node in path[:place])
        cycle = path[path.index(path[end]) : end + 1]
        return f"because nothing stops the cycle {cycle_in_words(self.graph, cycle)}"

    def counters(self, counts: Counts) -> list[str]:
        return [counted(counts.count("visit"), "visit"), *super().counters(counts)]

    def show(self, name: str, value: Any) -> str | None:
        return self._name(value) if name in ("node", "other") else super().show(name, value)

    def call_label(self, call: Call) -> str:
        return self._name(call.arguments["node"])

    def question_steps(self, trace: Trace) -> Iterable[int]:
        return trace.steps("visit")[:-1]

    def question(self, now: Snapshot) -> Question | None:
        done = now.count("visit")
        node, visit = self.visits[done], now.trace[now.trace.steps("visit")[done]]
        if len(self.graph.needs) < 2 or visit.call.parent is None:
            return None
        # Another edge, seen or not; an edge from further back, as breadth first; the way back.
        path = self._path(now)[::-1]
        slips = [other for each in path for other in self.graph.needs[each]] + path[1:]
        wrong = (self._choice(other) for other in slips if other != now["node"])
        edge = f"the edge from {self.call_label(visit.call.parent)} leads to it"
        how = "nothing remembers the last visit" if self._times(node, now) else "it is new"
        why = f"{self._name(node)} is next: {edge}, and {how}."
        prompt = "Which node is visited next?"
        if ways := self._ways(now["node"]):
            prompt = f"We are at {self._name(now['node'])}. {ways} {prompt}"
        elif fork := next(filter(self._ways, path), None):
            ways = self._ways(fork, f"{shortened(self._name(fork), 12)}’s")
            prompt = f"{ways} {prompt}"
        return multiple_choice(prompt, self._choice(node), wrong, why, visit.index)

    def _choice(self, node: str) -> Choice:
        return Choice(self._name(node), spot=("node", node))

    def pairs(self) -> dict[str, tuple[Scene, Scene]]:
        def both_ways(graph: str) -> tuple[Scene, Scene]:
            return self.example(graph=graph), self.example(graph=graph, visited=False)

        ready = {"Both ways on a diamond": _DIAMOND, "Both ways on a cycle": _CYCLE}
        return {title: both_ways(graph) for title, graph in ready.items()} | super().pairs()
