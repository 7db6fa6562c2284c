"""The three-state search, which finds a build order and reports cycles."""

from collections.abc import Iterable
from typing import Any, Literal

from msgspec.structs import replace

from recursion_core.errors import InputError
from recursion_core.graphs.demos import overviews
from recursion_core.graphs.demos.algorithms import toposort, visit
from recursion_core.graphs.demos.examples import example
from recursion_core.graphs.demos.following import Rows
from recursion_core.graphs.demos.graph_demo import GraphDemo, GraphOptions
from recursion_core.graphs.demos.order_questions import YES, Questioner
from recursion_core.graphs.demos.order_words import NAMES, Narrator, Search, judge
from recursion_core.graphs.demos.picture import (
    MOST_IN_ROW,
    EdgeMark,
    NodeMark,
    Picture,
    spelled_nodes,
)
from recursion_core.graphs.demos.rounds import parallel_rounds
from recursion_core.graphs.demos.search_history import SearchHistory, edge_of, node_of
from recursion_core.graphs.formats.origins import is_of_imports
from recursion_core.graphs.model import queries
from recursion_core.graphs.model.cycle_breaking import without
from recursion_core.graphs.model.cycles import analyse
from recursion_core.graphs.model.graph import Graph
from recursion_core.progress import Progress
from recursion_core.tracing.algorithm import Algorithm, Mistake
from recursion_core.tracing.demo import Caption, Tone
from recursion_core.tracing.questions import Question
from recursion_core.tracing.recorder import Traced
from recursion_core.tracing.scene import Scene
from recursion_core.tracing.sites import Event
from recursion_core.tracing.trace import NEVER, Counts, Ending, Snapshot, Trace
from recursion_core.words import counted

_ALIVE = NodeMark()
_UNDEAD = NodeMark(Tone.ACTIVE)
_DEAD = NodeMark(Tone.DONE, filled=True)

_ENTER, _FINISH = 'state[node] = "undead"', 'state[node] = "dead"'
MISSES_CYCLES = Mistake(
    "marked-finished-at-once", "Two states: done as soon as seen", _ENTER, _FINISH
)
FALSE_ALARM = Mistake(
    "never-marked-finished", "Two states: seen again means a cycle", _FINISH, "pass"
)
RUNS_AWAY = Mistake("not-marked-on-entry", "Two states: not marked until finished", _ENTER, "pass")
# What a node's state is while it is on the stack, and after it has finished.
_STATES = {
    None: (_UNDEAD, _DEAD),
    MISSES_CYCLES: (_DEAD, _DEAD),
    FALSE_ALARM: (_UNDEAD, _UNDEAD),
    RUNS_AWAY: (_ALIVE, _DEAD),
}


class OrderOptions(GraphOptions, frozen=True, kw_only=True):
    only: tuple[str, ...] = ()  # Load just these and what they need.
    names: Literal["undead", "colours"] = "undead"
    # What the first step shows. With "cut", the search then runs without the suggested edges.
    overview: Literal["cycles", "group", "cut", "parallel", "proposal"] = "cycles"
    group: int = 0
    cycle: int = 0
    proposal: tuple[str, ...] = ()


class OrderDemo(GraphDemo[OrderOptions]):
    name = "dependencies"
    options_type = OrderOptions
    title = "Three states"
    mistakes = (MISSES_CYCLES, FALSE_ALARM, RUNS_AWAY)
    milestone_kinds = ("cycle", "finish")

    def prepare(self, progress: Progress) -> None:
        self.state_names = NAMES[self.options.names]
        usual = zip(NAMES["undead"], self.state_names, strict=True)
        self.algorithm = Algorithm(
            (visit, toposort),
            shared=("graph", "state", "order", "cycles"),
            wording=tuple((f'"{old}"', f'"{new}"') for old, new in usual),
        )
        self.read(progress)
        self.only = self.nodes(self.options.only)
        self.overview = self._overview(progress)
        self._cut = set(self.overview.cut)
        # What the search can reach, and the cycles in that.
        self.searched, self.truth = self.graph, self.analysis
        if self.overview.cut:
            self.searched = without(self.searched, self.overview.cut)
        if self.only:
            self.searched = queries.only(self.searched, self.only, progress)
        if self.searched is not self.graph:
            self.truth = analyse(self.searched, progress)
        opens_on_cycles = self.options.overview == "cycles" and not (self.only or self.folded)
        final = (
            self.overview
            if opens_on_cycles
            else overviews.all_cycles(self.searched, self.truth, progress)
        )
        self._final = final.picture
        needed = list(dict.fromkeys([*self.only, *self.searched.needs])) if self.only else []
        close_up = self.options.overview == "group"
        self.draw(self.overview.subject or needed, progress, close_up, self.overview.arrange)
        if self.layout.bands and self.is_whole:  # The bands name every node.
            self.overview.picture.lines, self.overview.picture.line_count = (), 0
        for picture in (self.overview.picture, self._final):
            progress.check()
            picture.keep_only(self.shown)

    def _overview(self, progress: Progress) -> overviews.Overview:
        options, graph, analysis = self.options, self.graph, self.analysis
        match options.overview:
            case "group":
                if not 0 <= options.group < len(analysis.cycles):
                    raise InputError(f"The graph has no cyclic group {options.group + 1}.")
                return overviews.one_cycle(
                    graph, analysis, options.group, options.cycle, self.origins, progress
                )
            case "cut":
                return overviews.suggested_cut(graph, analysis, progress)
            case "parallel":
                return parallel_rounds(graph, analysis, progress)
            case "proposal":
                return overviews.checked_order(graph, options.proposal)
        if self.only:
            return overviews.chosen(graph, self.only)
        if self.folded:
            return overviews.folded_groups(self.folded)
        return overviews.all_cycles(graph, analysis, progress, is_of_imports(self.reading))

    def run(self, traced: Traced) -> Any:
        return traced(toposort)(self.searched.needs, self.only or self.searched.nodes)

    def study(self, trace: Trace, progress: Progress) -> None:
        self.history = SearchHistory(trace, progress)
        self._legend = dict(zip((_ALIVE, _UNDEAD, _DEAD), self.state_names, strict=True))
        states = [self._legend[mark] for mark in _STATES[self.mistake]]
        self._narrator = Narrator(self._search, self.history, self.state_names, states)
        self._questioner = Questioner(self._search, self.history, self.state_names, trace, progress)
        if trace.ending is Ending.RESULT:
            self._verdict = judge(self._search, trace.result, self.history, progress)

    @property
    def _search(self) -> Search:
        return Search(
            self.searched,
            self.truth,
            bool(self.only),
            bool(self.mistake),
            is_of_imports(self.reading),
        )

    def judge_unrecorded(self, result: Any, progress: Progress) -> Caption:
        return judge(self._search, result, None, progress)

    def lines_on_the_way(self) -> list[str]:
        count = min(len(self.history.alarms), overviews.MOST_LINES)
        return [self._narrator.alarm(number) for number in range(count)]

    # The picture

    def pictured(self, now: Snapshot) -> Snapshot:
        """A question about an edge is asked just before the call, and shows that call."""
        return now.trace[now.index + 1] if now.asked and YES in now.asked.choices else now

    def named_at(self, now: Snapshot) -> Rows:
        if now.event is Event.END or not now.has_call or now.call.function != "visit":
            return {}
        call, history = now.call, self.history
        node, edge = node_of(call), edge_of(call)
        if edge is None:
            return {node: call.depth}
        rows = {node: call.depth, edge[0]: call.depth - 1}
        if history.on_stack(node, call.first):
            ring = history.ring_from(edge)
            rows |= {member: history.depth(member) for member in spelled_nodes(*ring)}
        return rows

    def picture(self, now: Snapshot) -> Picture:
        if now.event is Event.START:
            return self.overview.picture
        history, step = self.history, now.index
        done, shown = now.count("finish"), self.part_at(now).graph
        picture = Picture(
            nodes={node: self._mark(node, step) for node in shown.needs},
            legend=[(name, mark) for mark, name in self._legend.items()],
            row_title="Order",
            row=history.order[max(done - MOST_IN_ROW, 0) : done],
            row_length=done,
        )
        for node in shown.needs:
            if node in history.came_from and history.on_stack(node, step):
                picture.edges[history.came_from[node], node] = EdgeMark(Tone.ACTIVE)
        if now.event is Event.END and now.trace.ending is Ending.RESULT and not self.mistake:
            self._add_every_cycle(picture)
        else:
            self._add_cycles_found(picture, shown, step)
        if self.overview.cut:
            cut = (edge for edge in shown.edges() if edge in self._cut)
            picture.edges.update(dict.fromkeys(cut, EdgeMark(Tone.CONFLICT, cut=True)))
        if now.has_call and now.call.function == "visit":
            self._add_current_visit(picture, now)
        return picture

    def _mark(self, node: str, step: int) -> NodeMark:
        history = self.history
        during, after = _STATES[self.mistake]
        on_cycle = history.marked_nodes.get(node, NEVER) <= step
        if history.finished.get(node, NEVER) <= step:
            return NodeMark(after.tone, after.filled, on_cycle, str(history.place(node)))
        mark = during if history.on_stack(node, step) else _ALIVE
        return replace(mark, on_cycle=True) if on_cycle else mark

    def _add_cycles_found(self, picture: Picture, shown: Graph, step: int) -> None:
        marked = self.history.marked_edges
        found = (edge for edge in shown.edges() if marked.get(edge, NEVER) <= step)
        picture.edges.update(dict.fromkeys(found, EdgeMark(Tone.CONFLICT)))
        picture.line_count = count = self.history.alarms_by(step)
        latest = range(count - 1, max(count - overviews.MOST_LINES, 0) - 1, -1)
        picture.lines = [self._narrator.alarm(number) for number in latest]

    def _add_every_cycle(self, picture: Picture) -> None:
        """Slices of the stack can miss a member, so the last picture uses the strong groups."""
        final = self._final
        for node, mark in picture.nodes.items():
            picture.nodes[node] = replace(mark, on_cycle=node in self.truth.cycle_of)
        picture.edges = dict(final.edges)
        picture.lines, picture.line_count = final.lines, final.line_count
        picture.line_count_is_least = final.line_count_is_least

    def _add_current_visit(self, picture: Picture, now: Snapshot) -> None:
        node, edge = node_of(now.call), edge_of(now.call)
        picture.current = node
        if now.event in (Event.CALL, Event.RETURN):
            picture.followed, picture.backwards = edge, now.event is Event.RETURN
        if edge and (now.event is Event.CALL or now.kind == "skip"):
            picture.edges[edge] = EdgeMark(Tone.LOOKING)
        elif edge and now.kind == "enter":
            picture.edges[edge] = EdgeMark(Tone.ACTIVE)

    # Words

    def introduction(self) -> str:
        return self.overview.sentence

    def caption(self, now: Snapshot) -> Caption:
        return self._narrator.caption(now)

    def verdict(self, result: Any) -> Caption:
        return self._verdict

    def overflow_cause(self, now: Snapshot) -> str:
        return "as nothing marks a node that is on the stack, and the search goes round a cycle"

    def counters(self, counts: Counts) -> list[str]:
        visits = counted(counts.count(Event.CALL, "visit"), "visit")
        return [visits, f"{counts.count('finish'):,} finished"]

    def show(self, name: str, value: Any) -> str | None:
        return super().show(
            name, value[0] if name == "result" and isinstance(value, tuple) else value
        )

    # Teaching

    def question_steps(self, trace: Trace) -> Iterable[int]:
        return self._questioner.steps()

    def question(self, now: Snapshot) -> Question | None:
        return self._questioner.question(now, self.part_at(now).graph.needs)

    def pairs(self) -> dict[str, tuple[Scene, Scene]]:
        def pair(scene: Scene, mistake: Mistake) -> tuple[Scene, Scene]:
            return scene, scene.broken(mistake.name)

        names = self.options.names
        examples = (
            OrderOptions(text=example(name), names=names) for name in ("diamond", "web-app")
        )
        # Made once each, since a scene copies its text, which may be huge.
        diamond, cyclic, this = (
            self.scene(options, title="Three states") for options in (*examples, self.options)
        )
        return {
            "A diamond: two states raise a false alarm": pair(diamond, FALSE_ALARM),
            "A cycle: two states miss it": pair(cyclic, MISSES_CYCLES),
        } | {f"This graph: {m.title.lower()}": pair(this, m) for m in self.mistakes}
