"""The Dependencies tab: its graph, the history of its edits, and how it is viewed."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import asdict, replace

from recursion_core.graphs import editing
from recursion_core.graphs.cutting import remove_edges
from recursion_core.graphs.examples import EXAMPLES, example
from recursion_core.graphs.graph_demo import GraphDemo, GraphOptions, reading_of
from recursion_core.graphs.layout import Pins
from recursion_core.graphs.order_demo import OrderDemo, OrderOptions
from recursion_core.graphs.order_words import NAMES
from recursion_core.graphs.readers import LineError, Reading
from recursion_core.graphs.rebuild_demo import RebuildDemo, RebuildOptions
from recursion_core.graphs.views import View
from recursion_core.progress import Progress
from recursion_core.tracing import Scene
from recursion_core.words import counted, shortened
from recursion_desktop.playback.worker import Jobs
from recursion_desktop.tabs.dependencies.asking import Asking, after_edit
from recursion_desktop.tabs.dependencies.editing import Editing
from recursion_desktop.tabs.dependencies.files import Files
from recursion_desktop.tabs.dependencies.history import History, document_of
from recursion_desktop.tabs.dependencies.side import Side
from recursion_desktop.tabs.tab import DemoTab
from recursion_desktop.widgets.controls import Menu, MenuButton

Change = Callable[[Reading, Progress], editing.Edit]

_MOST_PINNED = 2500  # Nodes and edges together. A larger drawing is laid out afresh after an edit.
_VIEWS = {
    View.AUTOMATIC: "As much as is legible",
    View.WHOLE: "The whole graph",
    View.CYCLES: "Only the cycles",
}


class DependenciesTab(DemoTab):
    opens_files = True

    def __init__(self) -> None:
        super().__init__()
        self.history = History()
        self.state_names = "undead"
        self.saves = Jobs(self)  # Apart from `jobs`, so that a new question cannot cancel a save.
        self.files = Files(self)
        self.asking = Asking(self)
        self.editing = Editing(self)
        self.side = Side(self)
        self.show_button = MenuButton("Show", self._list_views)
        self._wants_text = True
        self._first_reading: Reading | None = None
        self._last_note = ""
        self._when_shown: Callable[[], None] | None = None
        self.set_controls(self.asking.button, self.asking.field, self.show_button)
        self.theatre.add_beside(self.side, 21)

        editor = self.side.editor
        editor.typed.connect(self._type)
        editor.replaced.connect(lambda text: self.begin(GraphOptions(text=text)))
        editor.left.connect(self.setFocus)
        editor.undo_wanted.connect(self.undo)
        editor.redo_wanted.connect(self.redo)
        self.saves.failed.connect(self.notice.report)
        self.jobs.failed.connect(self._mark_fault)
        self.jobs.cancelled.connect(partial(self.say_when_shown, ""))
        self.shown.connect(self._follow)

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
        self.history.add(document_of(self.demo.options))
        self.side.editor.show_text(self.history.current.text)

    def open_file(self, path: Path) -> None:
        self.files.open(path)

    def set_presenting(self, presenting: bool) -> None:
        super().set_presenting(presenting)
        self._show_side()

    # Changing the graph

    def begin(self, document: GraphOptions, reading: Reading | None = None) -> None:
        """Show another graph, with no question asked, and say how it was read."""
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

    def revise(self, document: GraphOptions) -> None:
        """Show an edited graph, with the same question asked."""
        self.keep_typing()
        self.history.add(document)
        self._show_current()

    def edit(self, change: Change, pins: Pins | None) -> None:
        """Make an edit in the worker, and carry it into the text."""
        self.keep_typing()
        document = self.history.current

        def show(edit: editing.Edit) -> None:
            name = "" if edit.rewritten else document.file_name
            self.say_when_shown(edit.note)
            self.revise(GraphOptions(text=edit.text, file_name=name, pins=pins))

        self.jobs.start(lambda progress: change(reading_of(document, progress), progress), show)

    def keep_typing(self) -> None:
        """Put what has been typed into the history, so that nothing can overwrite it for good."""
        if (text := self.side.editor.take_typing()) is not None:
            self.history.add(replace(self.history.current, text=text, pins=self.pins()))

    def pins(self) -> Pins | None:
        """Where everything stands now."""
        demo = self.demo
        if demo is None or demo.folded:
            return self.history.current.pins
        small = len(demo.layout.boxes) + len(demo.layout.routes) <= _MOST_PINNED
        return Pins.of(demo.layout) if small else None

    def tidy(self) -> None:
        self.keep_typing()
        self.revise(replace(self.history.current, pins=None))

    def undo(self) -> None:
        self.keep_typing()
        if self.history.can_undo:
            self.history.undo()
            self._show_current()

    def redo(self) -> None:
        self.keep_typing()
        if self.history.can_redo:
            self.history.redo()
            self._show_current()

    def list_edits(self, menu: Menu) -> None:
        menu.add("Undo\tCtrl+Z", self.undo, enabled=self.history.can_undo)
        menu.add("Redo\tCtrl+Shift+Z", self.redo, enabled=self.history.can_redo)
        menu.addSeparator()
        menu.add("Add a node…\tIns", self.editing.add_node)
        menu.add("Flip every edge", self._flip)
        menu.add("Start an empty graph", partial(self.begin, GraphOptions(text="")))
        menu.addSeparator()
        for hint in (
            "Drag a node to move it, or onto another to make an edge",
            "Right-click a node or an edge for more",
        ):
            menu.add(hint, self.setFocus, enabled=False)

    def _flip(self) -> None:
        self.edit(editing.flip_edges, None)

    def _type(self) -> None:
        self.keep_typing()
        self._show_current()

    def _show_current(self) -> None:
        document = self.history.current
        self.side.editor.show_text(document.text)

        def show(reading: Reading) -> None:
            if self.demo:
                self.load(
                    after_edit(self.demo, self.scenes[0], document, reading.graph), edited=True
                )
            else:
                self.begin(document, reading)

        self.jobs.start(partial(reading_of, document), show)

    # Speaking up

    def say_when_shown(self, text: str) -> None:
        self._when_shown = partial(self.notice.say, text) if text else None

    def _introduce(self, reading: Reading) -> None:
        sentence = (
            f" For example, {shortened(reading.sentence(), 90)}." if reading.sentence() else ""
        )
        text = f"{reading.note}{sentence} {self.demo.note if self.demo else ''}".strip()
        self.notice.say(text, ("Flip every edge", self._flip) if sentence else None)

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
            if (cut := demo.overview.cut) and len(self.scenes) == 1:
                remove = partial(self.edit, partial(remove_edges, cut), self.pins())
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
        self.theatre.stage_view.zoom_to(1)
        self.change(**options)

    def _show_side(self) -> None:
        """Two stages, like an audience, need the whole width."""
        self.side.setVisible(self._wants_text and not self.presenting and len(self.scenes) < 2)

    def _switch_side(self) -> None:
        self._wants_text = not self._wants_text
        self._show_side()

    def _list_views(self, menu: Menu) -> None:
        if (demo := self.demo) is None:
            return
        options = demo.options
        for view, text in _VIEWS.items():
            menu.add(
                text,
                partial(self.look, view=view, near=[]),
                checked=options.view is view and not options.near,
                enabled=view is not View.CYCLES or bool(demo.analysis.cycles),
            )
        menu.addSeparator()
        question = "changed" if isinstance(demo, RebuildDemo) else "cycles"
        fold = partial(
            self.asking.ask, question, getattr(options, "changed", ()), fold=not options.fold
        )
        menu.add(
            "Each cyclic group as one node",
            fold,
            checked=options.fold,
            enabled=bool(demo.groups) or options.fold,
        )
        menu.add("The text beside the drawing", self._switch_side, checked=self._wants_text)
        if isinstance(demo, OrderDemo):
            menu.addSeparator()
            for key, names in NAMES.items():
                menu.add(
                    ", ".join(names).capitalize(),
                    partial(self.change, names=key),
                    checked=key == self.state_names,
                )


TAB = DependenciesTab
