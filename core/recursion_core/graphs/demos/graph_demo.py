"""What the two dependency demos share: the text, its graph, and the drawing of it."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Sequence
from typing import Any, TypeVar

import msgspec

from recursion_core.graphs.demos.examples import example
from recursion_core.graphs.demos.extent import Arrange, Extent, draw
from recursion_core.graphs.demos.following import Follower, Part, Rows
from recursion_core.graphs.demos.picture import Picture, name_of, names_of
from recursion_core.graphs.formats import Reading, read_text
from recursion_core.graphs.formats.origins import Origins
from recursion_core.graphs.layout import Pins
from recursion_core.graphs.model.cycles import analyse
from recursion_core.graphs.model.labels import with_clear_labels
from recursion_core.graphs.model.queries import fold, require
from recursion_core.progress import Progress, paced
from recursion_core.tracing.demo import Demo, Options
from recursion_core.tracing.questions import Choice
from recursion_core.tracing.trace import Call, Snapshot


class GraphOptions(Options, frozen=True, kw_only=True):
    text: str = msgspec.field(default_factory=lambda: example("web-app"))  # In any format.
    file_name: str = ""  # Only a hint at the format. No file is opened.
    columns: tuple[str, str] | None = None
    pins: Pins | None = None
    fold: bool = False  # One node for each cyclic group.
    view: Extent = Extent.AUTOMATIC
    near: tuple[str, ...] = ()  # Draw only the neighbourhood of these nodes.


GraphOptionsT = TypeVar("GraphOptionsT", bound=GraphOptions)

# The tab reads a text to check it, and each question about it would read it again.
_last_read: tuple[object, Reading] | None = None


def reading_of(options: GraphOptions, progress: Progress) -> Reading:
    global _last_read
    key, last = (options.text, options.file_name, options.columns), _last_read
    if last is None or last[0] != key:
        text, name, columns = key
        _last_read = last = key, read_text(text, name=name, columns=columns, progress=progress)
    return last[1]


class GraphDemo(Demo[GraphOptionsT]):
    def read(self, progress: Progress) -> None:
        options = self.options
        self.reading = reading_of(options, progress)
        self.origins = Origins(self.reading, options.file_name)
        self.graph = with_clear_labels(self.reading.graph, progress)
        self.unfolded = self.graph
        progress.report("Looking for cycles")
        self.analysis = analyse(self.graph, progress)
        self.groups = self.analysis.cycles  # As they are before any folding.
        self.folded: dict[str, tuple[str, ...]] = {}
        if options.fold:
            folded = fold(self.graph, self.analysis, progress)
            self.graph, self.folded = folded.graph, dict(folded.members)
            self.analysis = analyse(self.graph, progress)
        self.depth_limit = max(30, len(self.graph.needs) + 2)

    def draw(
        self,
        subject: Sequence[str],
        progress: Progress,
        close_up: bool = False,
        arrange: Arrange | None = None,
    ) -> None:
        """Choose the part to draw and lay it out. The algorithm still runs on the whole graph."""
        options = self.options
        near, pins = self.nodes(options.near), None if self.folded else options.pins
        part = draw(
            self.graph,
            self.analysis,
            options.view,
            near,
            subject,
            pins,
            progress,
            close_up,
            arrange,
        )
        self.shown, self.layout, self.note = part.graph, part.layout, part.layout.note
        some, every = len(self.shown.needs), len(self.graph.needs)
        self.is_whole, self.is_editable = some == every, not self.folded
        self.extent = "" if self.is_whole else f"{some:,} of {every:,} nodes, {part.which}"
        drawn = self.shown.needs
        edges = () if self.is_whole else paced(self.graph.edges(), progress)
        hidden = Counter(a if a in drawn else b for a, b in edges if (a in drawn) != (b in drawn))
        heading = self.extent and f"Showing {self.extent}"
        self.first_part = Part(self.shown, self.layout, heading, hidden)
        self._follower = None if self.is_whole else Follower(self.graph, self.first_part, progress)

    def part_at(self, now: Snapshot) -> Part:
        """What is drawn at a step. It holds the nodes that the step is about."""
        return self._follower.part_at(now, self.named_at) if self._follower else self.first_part

    @abstractmethod
    def named_at(self, now: Snapshot) -> Rows:
        """The nodes that a step is about. With none, the first part is drawn."""

    def pictured(self, now: Snapshot) -> Snapshot:
        """The step to draw, which a waiting question may change."""
        return now

    def nodes(self, names: Sequence[str]) -> list[str]:
        """The nodes that stand for these names, which differ when groups are folded."""
        heads = {member: head for head, group in self.folded.items() for member in group}
        known = [
            name if name in self.graph.needs else require(self.unfolded, [name])[0]
            for name in names
        ]
        return list(dict.fromkeys(heads.get(node, node) for node in known))

    @abstractmethod
    def picture(self, now: Snapshot) -> Picture: ...

    def lines_on_the_way(self) -> list[str]:
        """Text that stands beneath the drawing between the first step and the last."""
        return []

    def called(self, node: str) -> str:
        return name_of(self.graph, node)

    def all_called(self, nodes: Sequence[str], most: int = 6) -> str:
        return names_of(self.graph, nodes, most)

    def choice(self, node: str) -> Choice:
        return Choice(self.called(node), ("node", node))

    def show(self, name: str, value: Any) -> str | None:
        if isinstance(value, str):
            return self.called(value)
        return (
            None if name in ("wanted", "changed") and len(value) > 3 else super().show(name, value)
        )

    def call_label(self, call: Call) -> str:
        node = call.arguments.get("node")
        return call.function if node is None else self.called(node)
