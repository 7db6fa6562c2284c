"""The graph in a workspace: beginning one, typing and editing it, and choosing the part drawn."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import asdict, replace
from PySide6.QtCore import QObject, Signal

from recursion_core.errors import InputError
from recursion_core.graphs.demos.graph_demo import GraphDemo, GraphOptions, reading_of
from recursion_core.graphs.demos.order_demo import OrderDemo
from recursion_core.graphs.editing import edits
from recursion_core.graphs.formats import Reading
from recursion_core.graphs.layout import Pins
from recursion_core.graphs.model.graph import Edge, Graph
from recursion_core.lessons.demos import demo_type
from recursion_core.progress import Progress
from recursion_core.tracing import Scene
from recursion_desktop.workspace.inputs import Origin, changed
from recursion_desktop.workspace.workspace import Workspace

Change = Callable[[Reading, Progress], edits.Edit]

_MOST_PINNED = 2500
_TOO_LARGE = f"A drawing keeps its places only up to {_MOST_PINNED:,} nodes and edges"
_DOCUMENT = ("text", "file_name", "columns", "pins")
_LISTS_OF_NODES = ("near", "changed", "only", "proposal")


def document_of(scene: Scene) -> GraphOptions:
    """The graph and where its nodes stand, without any question or view."""
    options = demo_type(scene.demo).options_of(scene)
    return GraphOptions(**{name: getattr(options, name) for name in _DOCUMENT})


class GraphInput(QObject):
    begun = Signal(object)  # Another graph is on screen, and this was its Reading.
    refocused = Signal()  # Another part is about to be drawn.

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.workspace = workspace
        self.state_names = "undead"
        self._typed_ahead: str | None = None  # Waiting for its turn.
        workspace.shown.connect(self._follow)
        workspace.cancelled.connect(self._keep_typed_ahead)
        workspace.slide_coming.connect(self._keep_typed_ahead)

    @property
    def demo(self) -> GraphDemo[Any] | None:
        recording = self.workspace.recording
        return recording.demo if recording else None

    @property
    def document(self) -> GraphOptions:
        """As last typed or edited, whether or not it can be read."""
        entry = self.workspace.input
        return document_of(entry.typed) if entry.scenes else GraphOptions(text="")

    @property
    def text(self) -> str:
        return self.document.text if self._typed_ahead is None else self._typed_ahead

    def _follow(self) -> None:
        if isinstance(self.demo, OrderDemo):
            self.state_names = self.demo.options.names

    # Changing the graph

    def begin(
        self, document: GraphOptions, reading: Reading | None = None, file: Path | None = None
    ) -> None:
        """Show another graph, with no question asked."""

        def introduce() -> None:
            assert self.demo
            self.begun.emit(reading or self.demo.reading)

        scene = self._unasked(document)
        self.workspace.load(scene, stage="", origin=Origin.LECTURER, file=file, then=introduce)

    def type_in(self, text: str) -> None:
        """The text is a draft until it has been read, so that it is kept if it cannot be."""

        def act() -> None:
            if self._typed_ahead is text:
                self._typed_ahead = None
            document = self._keep(text)
            self._revise(lambda progress: (document, ""), typed=True)

        self._typed_ahead = text
        self.workspace.when_ready(act)

    def edit(self, change: Change, repin: Callable[[Pins], Pins | None] | None = None) -> None:
        """Make an edit in the worker, and carry it into the text. `repin` adjusts the places."""

        def act() -> None:
            document, pins = self.document, self._pins()
            self._revise(
                partial(_edited, document, change, repin(pins) if pins and repin else pins)
            )

        self.workspace.when_ready(act)

    def move_node(self, change: Callable[[Pins], Pins]) -> None:
        def act() -> None:
            if pins := self._pins():
                self._repin(change(pins))
            else:
                advice = f"{_TOO_LARGE}, so find a node and move it in that view."
                self.workspace.failed.emit(InputError(advice))

        self.workspace.when_ready(act)

    def tidy(self) -> None:
        self.workspace.when_ready(partial(self._repin, None))

    def flip(self) -> None:
        self.edit(edits.flip_edges, lambda pins: None)

    def remove(self, edges: Sequence[Edge]) -> None:
        self.edit(lambda text, progress: edits.remove_edges(text, edges, progress))

    def _repin(self, pins: Pins | None) -> None:
        document = replace(self.document, pins=pins)
        self._revise(lambda progress: (document, ""))

    def _keep(self, text: str) -> GraphOptions:
        document = replace(self.document, text=text, pins=self._pins())
        self.workspace.set_draft(self._unasked(document), amend=bool(self.workspace.input.refused))
        return document

    def _keep_typed_ahead(self) -> None:
        """Its turn will never come."""
        text, self._typed_ahead = self._typed_ahead, None
        if text is not None:
            self._keep(text)

    def _revise(
        self, job: Callable[[Progress], tuple[GraphOptions, str]], typed: bool = False
    ) -> None:
        """Show the document that `job` makes, with the same question asked, and its note."""

        def read(progress: Progress) -> tuple[GraphOptions, str, Graph]:
            document, note = job(progress)
            return document, note, reading_of(document, progress).graph

        def show(found: tuple[GraphOptions, str, Graph]) -> None:
            (document, note, graph), demo = found, self.demo
            if demo is None:
                self.begin(document)
                return
            afresh = "" if _can_pin(demo) else f"{_TOO_LARGE}, so it was laid out afresh."
            note = f"{note} {afresh}".strip()
            self.workspace.revise(
                lambda scenes: (self._after_edit(scenes[0], document, graph),),
                typed=typed,
                then=partial(self.workspace.said.emit, note) if note else None,
            )

        self.workspace.edit(read, show)

    def _after_edit(self, scene: Scene, document: GraphOptions, graph: Graph) -> Scene:
        """The same question about an edited graph, less the nodes that have gone."""
        options = asdict(demo_type(scene.demo).options_of(scene))
        changes = {name: getattr(document, name) for name in _DOCUMENT}
        known = graph.needs.keys() | set(graph.labels.values())
        for name in options.keys() & _LISTS_OF_NODES:
            changes[name] = [node for node in options[name] if node in known]
        if options.get("overview") in ("group", "cut"):
            changes["overview"] = "cycles"
        return self._unasked(document) if changes.get("changed") == [] else scene.but(**changes)

    def _unasked(self, document: GraphOptions) -> Scene:
        return Scene(OrderDemo.name).but(names=self.state_names, **asdict(document))

    def _pins(self) -> Pins | None:
        """Where everything stands now."""
        if self.demo is None or self.demo.folded or self.demo.layout.bands:
            return self.document.pins
        return Pins.of(self.demo.layout) if _can_pin(self.demo) else None

    # What is shown

    def change(self, **options: Any) -> None:
        """Text that cannot be read stays in the editor meanwhile."""
        self.workspace.revise(partial(changed, options=options), keep_draft=True)

    def look(self, **options: Any) -> None:
        """Change the part that is drawn. Places kept for one part mean nothing in another."""

        def act() -> None:
            if self.demo and (pins := self.demo.options.pins) and not pins.suit(self.demo.graph):
                options["pins"] = None
            self.refocused.emit()
            self.change(**options)

        self.workspace.when_ready(act)


def _edited(
    document: GraphOptions, change: Change, pins: Pins | None, progress: Progress
) -> tuple[GraphOptions, str]:
    edit = change(reading_of(document, progress), progress)
    name = "" if edit.rewritten else document.file_name
    return GraphOptions(text=edit.text, file_name=name, pins=pins), edit.note


def _can_pin(demo: GraphDemo[Any]) -> bool:
    return len(demo.layout.boxes) + len(demo.layout.routes) <= _MOST_PINNED
