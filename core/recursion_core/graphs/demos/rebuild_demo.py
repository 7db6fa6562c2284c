"""What must be rebuilt when something changes: a search along the edges, backwards."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import zip_longest
from typing import Any

import msgspec

from recursion_core.errors import InputError
from recursion_core.graphs.demos.algorithms import spread, to_rebuild
from recursion_core.graphs.demos.examples import example
from recursion_core.graphs.demos.following import Rows
from recursion_core.graphs.demos.graph_demo import GraphDemo, GraphOptions
from recursion_core.graphs.demos.picture import MOST_IN_ROW, EdgeMark, NodeMark, Picture
from recursion_core.graphs.model import queries
from recursion_core.progress import Progress, paced
from recursion_core.tracing.algorithm import Algorithm, Mistake
from recursion_core.tracing.demo import Caption, Tone
from recursion_core.tracing.questions import Question, multiple_choice
from recursion_core.tracing.recorder import Traced
from recursion_core.tracing.sites import Event
from recursion_core.tracing.trace import NEVER, Counts, Ending, Snapshot, Trace
from recursion_core.words import counted

_CHANGED = NodeMark(Tone.LOOKING, filled=True)
_STALE = NodeMark(Tone.ACTIVE, filled=True)
_MOST_CHOICES = 4
_LEGEND = (("up to date", NodeMark()), ("changed", _CHANGED), ("stale", _STALE))


class RebuildOptions(GraphOptions, frozen=True, kw_only=True):
    text: str = msgspec.field(default_factory=lambda: example("build"))
    changed: tuple[str, ...] = ("bitmaps",)


class RebuildDemo(GraphDemo[RebuildOptions]):
    name = "rebuild"
    options_type = RebuildOptions
    title = "What must be rebuilt?"
    algorithm = Algorithm((spread, to_rebuild), shared=("users", "stale", "order"))
    mistakes = (
        Mistake(
            "direct-only", "Only direct users are marked", "spread(user, users, stale)", "pass"
        ),
        Mistake("never-remembered", "Stale nodes are searched again", "continue", "pass"),
    )
    milestone_kinds = ("mark",)

    def prepare(self, progress: Progress) -> None:
        self.read(progress)
        self.changed = self.nodes(self.options.changed)
        if not self.changed:
            raise InputError("Name at least one node that has changed.")
        self._users = queries.needers(self.graph, progress)
        self._truth = queries.rebuild(self.graph, self.changed, progress)
        self.draw(list(dict.fromkeys(paced(self.changed + self._truth, progress))), progress)

    def run(self, traced: Traced) -> Any:
        order = [node for group in self.analysis.order for node in group]
        return traced(to_rebuild)(self.changed, self._users, order)

    def study(self, trace: Trace, progress: Progress) -> None:
        self._marked: dict[str, int] = {}
        self._because_of: dict[str, str] = {}
        for step in paced(trace.steps("mark"), progress):
            now = trace[step]
            self._marked.setdefault(now["user"], step)
            self._because_of.setdefault(now["user"], now["node"])
        self._stale = list(self._marked)
        result = trace.result if trace.ending is Ending.RESULT else []
        self._place = {node: number for number, node in enumerate(paced(result, progress), 1)}

    def named_at(self, now: Snapshot) -> Rows:
        if now.event is Event.END or not now.has_call or now.call.function != "spread":
            return {}
        row = -now.call.depth  # The search climbs.
        user = {now["user"]: row - 1} if now.kind in ("look", "mark") else {}
        return user | {now["node"]: row}

    def picture(self, now: Snapshot) -> Picture:
        picture = Picture(legend=_LEGEND, row_title="Stale", row_tone=Tone.ACTIVE)
        over = now.trace.ending is Ending.RESULT and now.index >= len(now.trace) - 2
        for node in self.part_at(now).graph.needs:
            badge = "changed" if node in self.changed else ""
            if self._marked.get(node, NEVER) <= now.index:
                badge = str(self._place[node]) if over else badge
                picture.nodes[node] = NodeMark(Tone.ACTIVE, filled=True, badge=badge)
                picture.edges[node, self._because_of[node]] = EdgeMark(Tone.ACTIVE)
            elif badge:
                picture.nodes[node] = NodeMark(Tone.LOOKING, filled=True, badge=badge)
        if over:
            picture.row_title = "Rebuild"
            picture.row, picture.row_length = now.trace.result[-MOST_IN_ROW:], len(self._place)
            return picture
        picture.row_length = count = bisect_right(
            self._stale, now.index, key=self._marked.__getitem__
        )
        picture.row = self._stale[max(count - MOST_IN_ROW, 0) : count]
        if now.has_call and now.call.function == "spread":
            picture.current = now["node"]
            if now.kind == "look":
                picture.followed, picture.backwards = (now["user"], now["node"]), True
                picture.edges[picture.followed] = EdgeMark(Tone.LOOKING)
        return picture

    def introduction(self) -> str:
        verb = "changes" if len(self.changed) == 1 else "change"
        return f"What must be rebuilt if {self.all_called(self.changed)} {verb}?"

    def caption(self, now: Snapshot) -> Caption:
        if now.call.function != "spread":
            if now.event is Event.CALL:
                return Caption("Nothing is stale yet. The search follows the arrows backwards.")
            return Caption("The stale nodes are returned in build order.", Tone.DONE)
        name = self.called(now["node"])
        if now.event is Event.CALL:
            return Caption(f"What needs {name}?")
        if now.event is Event.RETURN:
            rest = "Nothing else" if self._users[now["node"]] else "Nothing"
            return Caption(f"{rest} needs {name}, so this call returns.", Tone.FINISHED)
        user = self.called(now["user"])
        if now.kind == "mark":
            return Caption(f"{user} is stale: it must be rebuilt.")
        state = "is already stale" if now.value else "is not marked stale yet"
        return Caption(f"{user} needs {name}, and {state}.", Tone.LOOKING)

    def verdict(self, result: Any) -> Caption:
        found = set(result)
        if missed := [node for node in self._truth if node not in found]:
            return Caption(f"Wrong: {self.all_called(missed)} must be rebuilt too.", Tone.CONFLICT)
        if self.mistake:
            return Caption("The answer is right, but on other graphs this code fails.", Tone.DONE)
        if not result:
            return Caption(
                f"Nothing needs {self.all_called(self.changed)}, so nothing is rebuilt.", Tone.DONE
            )
        if cyclic := [node for node in result if node in self.analysis.cycle_of]:
            stale, member = self.all_called(result), self.called(cyclic[0])
            text = f"Rebuild {stale}; but {member} is on a cycle, so no order can work."
            return Caption(text, Tone.CONFLICT)
        return Caption(f"Rebuild {self.all_called(result, 8)}, and nothing else.", Tone.DONE)

    def overflow_cause(self, now: Snapshot) -> str:
        return "as stale nodes are searched again, and the search goes round a cycle"

    def counters(self, counts: Counts) -> list[str]:
        return [
            counted(counts.count(Event.CALL, "spread"), "call"),
            f"{counts.count('mark'):,} marked",
        ]

    def question_steps(self, trace: Trace) -> Iterable[int]:
        return trace.steps(Event.CALL, "spread")

    def question(self, now: Snapshot) -> Question | None:
        marks, done = now.trace.steps("mark"), now.count("mark")
        if done == len(marks):
            return None
        then, drawn = now.trace[marks[done]], self.part_at(now).graph.needs
        node, needed = then["user"], then["node"]

        def is_open(other: str) -> bool:
            is_fresh = self._marked.get(other, NEVER) > now.index
            return is_fresh and other in drawn and other not in self.changed

        if not is_open(node) or needed not in drawn:
            return None
        mistakes = (
            self.graph.needs[now["node"]],  # Following the arrows forwards.
            self._users[self._because_of.get(needed, needed)],  # Breadth first.
            self._users[node],  # Skipping a link of the chain.
            self.graph.needs[node],  # All that a stale node is built from.
            # All that goes into the product, as if one change rebuilt everything.
            [need for user in self._users[node] for need in self.graph.needs[user]],
            self._users[needed],
        )
        # One of each kind, before a second of any.
        kinds = ([n for n in nodes if n != node and is_open(n)] for nodes in mistakes)
        wrong = [n for turn in zip_longest(*kinds) for n in turn if n is not None]
        offered = list(dict.fromkeys([node, *wrong]))[:_MOST_CHOICES]
        why = f"{self.called(node)} goes stale next, because it needs {self.called(needed)}."
        prompt = "Which node goes stale next?" + self._order_of_trying(needed, offered)
        return multiple_choice(
            prompt, self.choice(node), map(self.choice, offered), why, then.index
        )

    def _order_of_trying(self, needed: str, offered: list[str]) -> str:
        """The drawing does not show the order of nodes, so it is given wherever it decides."""
        if sum(user in offered for user in self._users[needed]) < 2:
            return ""
        named = [node for node in self.graph.needs if node in offered]
        return f" Nodes are tried in this order: {self.all_called(named)}."
