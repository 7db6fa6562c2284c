"""The Dependencies tab: its graph, the history of its edits, and how it is viewed."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import asdict, replace

from recursion_core.graphs.demos.examples import EXAMPLES, example
from recursion_core.graphs.demos.graph_demo import GraphDemo, GraphOptions, reading_of
from recursion_core.graphs.demos.order_demo import OrderDemo, OrderOptions
from recursion_core.graphs.demos.rebuild_demo import RebuildDemo, RebuildOptions
from recursion_core.graphs.editing import edits as editing
from recursion_core.graphs.formats import LineError, Reading
from recursion_core.graphs.layout import Pins
from recursion_core.graphs.model.graph import Edge
from recursion_core.progress import Progress
from recursion_core.tracing import Scene
from recursion_core.words import counted
from recursion_desktop.tabs.dependencies import menus
from recursion_desktop.tabs.dependencies.asking import Asking, after_edit
from recursion_desktop.tabs.dependencies.editing import Editing
from recursion_desktop.tabs.dependencies.files import Files
from recursion_desktop.tabs.dependencies.history import Documents, document_of
from recursion_desktop.tabs.dependencies.side import Side
from recursion_desktop.tabs.tab import DemoTab
from recursion_desktop.widgets.controls import MenuButton
from recursion_desktop.widgets.notices import BusyPill
from recursion_desktop.workspace.jobs import Jobs

Change = Callable[[Reading, Progress], editing.Edit]

_MOST_PINNED = 2500
_TOO_LARGE = f"A drawing keeps its places only up to {_MOST_PINNED:,} nodes and edges"


class DependenciesTab(DemoTab):
    remembers_scenes = False  # Each holds a copy of the text, which may be huge.

    def __init__(self) -> None:
        super().__init__()
        self.history = Documents()
        self.state_names = "undead"
        self.saves = Jobs(self)  # Apart from `jobs`, so that a new question cannot cancel a save.
        BusyPill(self.saves, over=self.playback)
        self.files = Files(self)
        self.asking = Asking(self)
        self.editing = Editing(self)
        self.side = Side(self)
        self.show_button = MenuButton("Show", partial(menus.list_views, self))
        self.wants_text = True
        self._first_reading: Reading | None = None
        self._last_note = ""
        self._queued: deque[Callable[[], object]] = deque()  # See `must_wait`.
        self._when_shown: Callable[[], None] | None = None
        self.set_controls(self.asking.button, self.asking.field, self.show_button)
        self.playback.add_beside(self.side, 21)

        editor = self.side.editor
        editor.typed.connect(self._type)
        editor.replaced.connect(lambda text: self.begin(GraphOptions(text=text)))
        editor.left.connect(self.setFocus)
        editor.undo_wanted.connect(self.undo)
        editor.redo_wanted.connect(self.redo)
        self.saves.failed.connect(self.notice.report)
        self.saves.failed.connect(self.saves.waiting.clear)  # The window stays, to show why.
        self.jobs.failed.connect(self._mark_fault)
        self.jobs.cancelled.connect(partial(self.say_when_shown, ""))
        self.jobs.cancelled.connect(self.drop_queued)
        self.jobs.settled.connect(self._take_queued)
        self.shown.connect(self._follow)
        self.playback.room_changed.connect(self._show_side)

    def examples(self) -> dict[str, Scene]:
        graphs = {title: OrderOptions(text=example(name)) for name, title in EXAMPLES.items()}
        graphs["Plug-ins: load only some"] = OrderOptions(text=example("plug-ins"), only=("git",))
        scenes = {title: OrderDemo.scene(options) for title, options in graphs.items()}
        return scenes | {
            "Building a program: a bitmap changes": RebuildDemo.scene(RebuildOptions())
        }

    @property
    def demo(self) -> GraphDemo[Any] | None:
        return self.recording.demo if self.recording else None

    def show_options(self, scene: Scene) -> None:
        assert self.demo
        self.keep_typing()
        self.history.add(document_of(self.demo.options), passing=self.in_lesson)
        self.side.editor.show_text(self.history.current.text)

    def open_file(self, path: Path) -> None:
        self.files.open(path)

    def may_close(self, again: Callable[[], object]) -> bool:
        if self.saves.busy:
            self.saves.when_settled(again)
        return not self.saves.busy

    def set_presenting(self, presenting: bool) -> None:
        super().set_presenting(presenting)
        if presenting and not self.notice.is_error:
            self.notice.clear()
        self._show_side()

    def show_panels(self, code: bool, stack: bool, call_tree: bool) -> None:
        super().show_panels(code, stack, call_tree)
        self._show_side()  # A lesson may just have let go of the tab.

    def forward(self) -> bool:
        self.side.editor.flush()  # The step belongs to the graph that has just been typed.
        return super().forward()

    # Changing the graph

    def begin(self, document: GraphOptions, reading: Reading | None = None) -> None:
        """Show another graph, with no question asked, and say how it was read."""
        self.drop_queued()
        self.keep_typing()
        self.history.add(document)
        self.side.editor.show_text(document.text)

        def show(again: Reading) -> None:
            self._first_reading = reading or again
            self._when_shown = partial(self._introduce, self._first_reading)
            self.load(
                Scene(OrderDemo.name).but(names=self.state_names, **asdict(document)), stage=""
            )

        self.jobs.start(partial(reading_of, document), show)

    def revise(self, document: GraphOptions, note: str = "") -> None:
        """Show an edited graph, with the same question asked."""
        self.keep_typing()
        self.history.add(document)
        self._show_current(note)

    def edit(self, change: Change, repin: Callable[[Pins], Pins | None] | None = None) -> None:
        """Make an edit in the worker, and carry it into the text. `repin` adjusts the places."""
        if self.must_wait(partial(self.edit, change, repin)):
            return
        document, pins = self.history.current, self.pins()
        pins = repin(pins) if pins and repin else pins

        def show(edit: editing.Edit) -> None:
            name = "" if edit.rewritten else document.file_name
            self.revise(GraphOptions(text=edit.text, file_name=name, pins=pins), edit.note)

        self.jobs.start(lambda progress: change(reading_of(document, progress), progress), show)

    def must_wait(self, again: Callable[[], object]) -> bool:
        """An edit or a question builds on the drawing, and would cancel one that is on its way.

        So if there is one, this calls `again` in its turn.
        """
        self.side.editor.flush()
        if self.jobs.busy:
            self._queued.append(again)
        return self.jobs.busy

    def _take_queued(self) -> None:
        while self._queued and not self.jobs.busy:
            self._queued.popleft()()

    def drop_queued(self) -> None:
        """What was meant for one graph must not be done to another."""
        self._queued.clear()

    def load(self, *scenes: Scene, **how: Any) -> None:
        if not how.get("edited"):
            self.drop_queued()
        super().load(*scenes, **how)

    def change(self, **options: Any) -> None:
        if not self.must_wait(partial(self.change, **options)):
            super().change(**options)

    def choose_stage(self, name: str) -> None:
        if not self.must_wait(partial(self.choose_stage, name)):
            super().choose_stage(name)

    def keep_typing(self) -> None:
        """Put what has been typed into the history, so that nothing can overwrite it for good."""
        if (text := self.side.editor.take_typing()) is not None:
            self.history.add(replace(self.history.current, text=text, pins=self.pins()))

    def pins(self) -> Pins | None:
        """Where everything stands now."""
        demo, pins = self.demo, self.history.current.pins
        if demo is None or demo.folded or (pins and self.jobs.busy):  # A move may be on its way.
            return pins
        return Pins.of(demo.layout) if _can_pin(demo) else None

    def move_node(self, change: Callable[[Pins], Pins]) -> None:
        if self.must_wait(partial(self.move_node, change)):
            return
        if pins := self.pins():
            self.revise(replace(self.history.current, pins=change(pins)))
        else:
            self.notice.complain(f"{_TOO_LARGE}, so find a node and move it in that view.")

    def tidy(self) -> None:
        if not self.must_wait(self.tidy):
            self.revise(replace(self.history.current, pins=None))

    def travel(self, way: int) -> None:
        self.keep_typing()
        if not self.must_wait(partial(self.travel, way)) and self.history.travel(way):
            self._show_current()

    def flip(self) -> None:
        self.edit(editing.flip_edges, lambda pins: None)

    def _remove(self, edges: Sequence[Edge]) -> None:
        self.edit(lambda text, progress: editing.remove_edges(text, edges, progress))

    def _type(self) -> None:
        self.keep_typing()
        self._show_current()

    def _show_current(self, note: str = "") -> None:
        document = self.history.current
        self.side.editor.show_text(document.text)

        def show(reading: Reading) -> None:
            if self.demo is None:
                self.begin(document, reading)
                return
            afresh = "" if _can_pin(self.demo) else f"{_TOO_LARGE}, so it was laid out afresh."
            self.say_when_shown(f"{note} {afresh}".strip())
            self.load(after_edit(self.demo, self.scenes[0], document, reading.graph), edited=True)

        self.jobs.start(partial(reading_of, document), show)

    # Speaking up

    def say_when_shown(self, text: str) -> None:
        self._when_shown = partial(self.notice.say, text) if text else None

    def _introduce(self, reading: Reading) -> None:
        demo = self.demo
        assert demo
        edge = next(demo.shown.edges(), None) or next(demo.graph.edges(), None)
        example = f"For example, {' needs '.join(map(demo.called, edge))}." if edge else ""
        warning = f"⚠ {reading.warnings[0]}" if reading.warnings else ""
        text = " ".join(filter(None, (reading.note, example, demo.note, warning)))
        self.notice.say(text, ("Flip every edge", self.flip) if edge else None)

    def _report_reading(self, reading: Reading) -> None:
        """Someone typing hears of the first warning, or that the text is now read another way."""
        first = self._first_reading  # A folder's warnings are not in its text.
        warnings = (first if first and first.text == reading.text else reading).warnings
        self.side.show_warnings(warnings)
        if self.side.editor.hasFocus() and (warnings or reading.note != self._last_note):
            self.notice.say(str(warnings[0]) if warnings else reading.note)
        self._last_note = reading.note

    def _mark_fault(self, error: Exception) -> None:
        self._when_shown = None
        unread = not self.demo or self.demo.options.text != self.history.current.text
        if isinstance(error, LineError) and unread:
            self.side.editor.mark_line(error.line)

    def _follow(self) -> None:
        demo, speak, self._when_shown = self.demo, self._when_shown, None
        assert demo
        if demo.options.text == self.history.current.text:
            self.side.editor.mark_line(None)
        self._report_reading(demo.reading)
        if isinstance(demo, OrderDemo):
            self.state_names = demo.options.names
            if (cut := demo.overview.cut) and self._is_for_editing():
                remove = partial(self._remove, cut)
                text = "This is a preview: the text is unchanged. No edge of the set can be spared."
                self.notice.say(text, (f"Remove {counted(len(cut), 'edge')}", remove))
        if speak:
            speak()
        self._show_side()

    # What is shown

    def look(self, **options: Any) -> None:
        """Change the part that is drawn. Places kept for one part mean nothing in another."""
        if self.demo and (pins := self.demo.options.pins) and not pins.suit(self.demo.graph):
            options["pins"] = None
        self.playback.stage_view.zoom_to(1)
        self.change(**options)

    def _show_side(self) -> None:
        # With room for only one, a slide keeps the panels that the class will see.
        gives_way = self.in_lesson and self.playback.is_narrow
        self.playback.show_beside(self.wants_text and self._is_for_editing() and not gives_way)

    def _is_for_editing(self) -> bool:
        """Two stages, like an audience, need the whole window."""
        return not self.presenting and len(self.scenes) < 2

    def switch_side(self) -> None:
        self.wants_text = not self.wants_text
        self._show_side()


def _can_pin(demo: GraphDemo[Any]) -> bool:
    return len(demo.layout.boxes) + len(demo.layout.routes) <= _MOST_PINNED


TAB = DependenciesTab
