"""The rows under a hand-made tree: its text, or the one that edits, generates or practises it."""

from functools import partial

from PySide6.QtCore import QObject, QRectF

from recursion_core.games.search import Search
from recursion_core.games.trees.demo import ORDER_NAMES, Root, TreeDemo, TreeOptions
from recursion_core.games.trees.ordering import Order
from recursion_core.games.trees.text import write_tree
from recursion_core.games.trees.tree import Tree, in_other_notation
from recursion_core.tracing import Scene, Tone
from recursion_desktop.drawing.canvas import Align, Canvas
from recursion_desktop.drawing.text import LEGIBLE
from recursion_desktop.stages.game_trees.hand_made import HandMadeStage, Place, PracticeStage
from recursion_desktop.tabs.game_trees.editor import Editor
from recursion_desktop.tabs.game_trees.generator import Generator
from recursion_desktop.tabs.game_trees.names import Names
from recursion_desktop.tabs.game_trees.node_bar import NodeBar
from recursion_desktop.tabs.game_trees.practice import Practice
from recursion_desktop.tabs.playback_view import PlaybackView
from recursion_desktop.widgets.controls import Button, Menu, MenuButton
from recursion_desktop.widgets.field import Field
from recursion_desktop.widgets.notices import Notice
from recursion_desktop.widgets.painted import Pointer
from recursion_desktop.widgets.row import ControlRow
from recursion_desktop.workspace.inputs import changed
from recursion_desktop.workspace.workspace import Workspace

TRUE_VALUES = "True values"
_NARROW = 440
_USUAL_PLAYERS = ("Alice", "Bob"), ("MAX", "MIN")


class TreeTools(QObject):
    def __init__(self, workspace: Workspace, playback: PlaybackView, notice: Notice) -> None:
        super().__init__(workspace)
        self._workspace, self._view = workspace, playback.stage_view
        self._notice = notice
        self.field = Field(
            "Tree, such as [[3, 5], [2, 9]]", lambda text: workspace.type_in(tree=text)
        )
        self.edit = Button("Edit", self._start_editing, tip="Change the tree on the stage")
        self.generate = Button("Generate", self._start_generating)
        self.order = MenuButton("Order", self._list_orders, tip="Reorder for pruning")
        self.practise = Button("Practice", self._start_practice, tip="Work it out, and be checked")
        self.bar = ControlRow(self.field, self.edit, self.generate, self.order, self.practise)
        self.generator = Generator(self._load_generated, notice.report, self.close)
        self.names = Names(lambda players: workspace.change(players=players), self.close)
        for bar in (self.bar, self.generator, self.names):
            playback.add_below(bar)
        self.editor = Editor(workspace, playback, notice, self._load, self.close)
        self.practice = Practice(workspace, playback, notice)
        self._opened = self.bar

        for field in (self.field, self.generator.seed):
            field.entered.connect(self._view.setFocus)
        playback.clicked.connect(self._click)
        workspace.shown.connect(self._offer_root)

    @property
    def _options(self) -> TreeOptions:
        return TreeDemo.options_of(self._workspace.latest[TreeDemo.name].scenes[0])

    @property
    def _stage(self) -> HandMadeStage | None:
        stage = self._view.stage
        is_ours = self._workspace.is_showing(TreeDemo.name)
        return stage if is_ours and isinstance(stage, HandMadeStage) else None

    def show_options(self, scene: Scene) -> None:
        self.field.show_text(TreeDemo.options_of(scene).tree)
        if self._opened in (self.generator, self.names) or self._workspace.input.refused:
            self._opened = self.bar

    def follow(self) -> None:
        """Show the one row that suits what is on screen."""
        workspace, stage = self._workspace, self._stage
        alone = len(workspace.scenes) == 1
        if self._opened is self.editor and not (stage and alone and workspace.player.step == 0):
            self._opened = self.bar
        row = (
            self._opened
            if workspace.is_showing(TreeDemo.name) and not workspace.presenting
            else None
        )
        if isinstance(stage, PracticeStage) and alone:
            row = self.practice
        begins = row is not None and row.isHidden()
        for bar in (self.bar, self.generator, self.names, self.editor, self.practice):
            if bar is not row and bar.isAncestorOf(bar.window().focusWidget() or self._view):
                self._view.setFocus()
            bar.setVisible(bar is row)
        if stage and not isinstance(row, NodeBar):
            workspace.select(None)
        if isinstance(row, NodeBar):
            row.follow()
            if begins:
                row.begin()

    # Changing the tree

    def _load(self, tree: Tree) -> None:
        self.field.show_text(write_tree(tree))
        self._workspace.change(tree=self.field.text(), order=Order.TYPED)

    def _load_generated(self, tree: Tree) -> None:
        """A seed gives the same game in both notations."""
        if self._options.negamax:
            tree = in_other_notation(tree, self._options.alice_starts)
        self.field.show_text(write_tree(tree))
        self._workspace.change(tree=self.field.text())

    def _list_orders(self, menu: Menu) -> None:
        for order, name in ORDER_NAMES.items():
            pruning = {} if order is Order.TYPED else {"search": Search.ALPHABETA}
            change = partial(self._workspace.change, order=order, **pruning)
            menu.add(name, change, checked=order is self._options.order)

    # An exam's conventions

    def list_conventions(self, menu: Menu) -> None:
        options, change = self._options, self._workspace.change
        other = Root.MIN if options.alice_starts else Root.MAX
        menu.add("MIN at the root", partial(change, root=other), checked=not options.alice_starts)
        turn = partial(change, triangles=not options.triangles)
        menu.add("▲▼ nodes", turn, checked=options.triangles)
        players = menu.submenu("Players")
        for pair in _USUAL_PLAYERS:
            choose = partial(change, players=pair)
            players.add(" and ".join(pair), choose, checked=pair == options.players)
        players.add(
            "Other names…", self._start_naming, checked=options.players not in _USUAL_PLAYERS
        )

    def _start_naming(self) -> None:
        self._open(self.names)
        self.names.begin(self._options.players)

    def _offer_root(self) -> None:
        """A slide is left as its author made it."""
        demo = self._workspace.prepared[0].recording.demo
        if isinstance(demo, TreeDemo) and demo.root_meant and not self._workspace.in_lesson:
            switch = partial(self._workspace.change, root=demo.root_meant)
            self._notice.say(demo.note, (f"Search as {demo.root_meant.upper()}", switch))

    # The other rows

    def _open(self, bar: ControlRow) -> None:
        self._opened = bar
        self._workspace.player.seek(0)

    def close(self) -> None:
        if self._opened is not self.editor or self.editor.flush():
            self._open(self.bar)

    def _start_editing(self) -> None:
        """It is loaded afresh, since a pair or the call tree may be on the stage."""
        begin = partial(self._open, self.editor)
        self._workspace.revise(lambda scenes: scenes[:1], stage=HandMadeStage.name, then=begin)

    def _start_generating(self) -> None:
        self._open(self.generator)
        self.generator.make()

    def _start_practice(self) -> None:
        is_correct = self._workspace.wanted[0].mistake is None  # Then any sheet is still for it.
        self._workspace.revise(
            lambda scenes: (scenes[0].broken(None),),
            stage=PracticeStage.name,
            from_controls=False,
            keep_draft=is_correct and not self._workspace.input.refused,
        )

    # The stage

    def toggle_true_values(self) -> None:
        """At the same step."""
        turn = partial(changed, options={"true_values": not self._options.true_values})
        self._workspace.revise(turn, at=self._workspace.player.step, keep_draft=True)

    def paint(self, canvas: Canvas, area: QRectF) -> None:
        """Once there has been a cut, offer what it hid. This is there while presenting too."""
        stages, step = (
            (each.stage for each in self._workspace.prepared),
            self._workspace.player.step,
        )
        if any(isinstance(stage, HandMadeStage) and stage.has_bound(step) for stage in stages):
            # Below the root's heading, which in a narrow stage reaches this far.
            button = QRectF(canvas.visible.right() - 138, canvas.visible.top() + 28, 130, 28)
            label = "✓ " * self._options.true_values + TRUE_VALUES
            if canvas.visible.width() < _NARROW:  # On two lines, it keeps clear of the root.
                button.adjust(64, -6, 2, 6)
                canvas.cell(button, "", Tone.PLAIN)
                canvas.paragraph(label, button, LEGIBLE, bold=True, align=Align.CENTRE)
            else:
                canvas.cell(button, label, Tone.PLAIN, LEGIBLE)
            canvas.spot(button, TRUE_VALUES, "What a search without pruning would have found")

    def _click(self, pointer: Pointer) -> None:
        if pointer.key == TRUE_VALUES and self._stage:
            self.toggle_true_values()
        for bar in (self.editor, self.practice):
            if isinstance(pointer.key, Place) and bar.isVisible():
                bar.click(pointer.key.path)
