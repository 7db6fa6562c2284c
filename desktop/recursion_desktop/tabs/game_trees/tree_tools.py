"""The rows under a hand-made tree: its text, or the one that edits, generates or practises it."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QRectF

from recursion_core.games.search import Search
from recursion_core.games.trees.demo import ORDER_NAMES, TreeDemo, TreeOptions
from recursion_core.games.trees.ordering import Order
from recursion_core.games.trees.text import write_tree
from recursion_core.games.trees.tree import Tree, in_other_notation
from recursion_core.tracing import Scene, Tone
from recursion_desktop.drawing.canvas import Align, Canvas
from recursion_desktop.drawing.text import LEGIBLE
from recursion_desktop.stages.game_trees.hand_made import HandMadeStage, Place, PracticeStage
from recursion_desktop.tabs.game_trees.editor import Editor
from recursion_desktop.tabs.game_trees.generator import Generator
from recursion_desktop.tabs.game_trees.node_bar import NodeBar
from recursion_desktop.tabs.game_trees.practice import Practice
from recursion_desktop.widgets.controls import Button, Menu, MenuButton
from recursion_desktop.widgets.field import Field
from recursion_desktop.widgets.painted import Pointer
from recursion_desktop.widgets.row import ControlRow
from recursion_desktop.workspace.history import History

if TYPE_CHECKING:
    from recursion_desktop.tabs.game_trees.tab import GameTreesTab

TRUE_VALUES = "True values"
_NARROW = 440


class TreeTools(QObject):
    def __init__(self, tab: "GameTreesTab", first: Scene) -> None:
        super().__init__(tab)
        self._tab, self._history = tab, History(first)
        self.field = Field("Tree, such as [[3, 5], [2, 9]]", lambda text: tab.change(tree=text))
        self.edit = Button("Edit", self._start_editing, tip="Change the tree on the stage")
        self.generate = Button("Generate", self._start_generating)
        self.order = MenuButton("Order", self._list_orders, tip="Reorder for pruning")
        self.practise = Button("Practice", self._start_practice, tip="Work it out, and be checked")
        self.bar = ControlRow(self.field, self.edit, self.generate, self.order, self.practise)
        self.generator = Generator(self._load_generated, tab.notice.report, self.close)
        for bar in (self.bar, self.generator):
            tab.playback.add_below(bar)
        self.editor = Editor(tab, self._load, self.close)
        self.practice = Practice(tab)
        self._opened = self.bar

        for field in (self.field, self.generator.seed):
            field.entered.connect(tab.setFocus)
        tab.playback.clicked.connect(self._click)
        tab.shown.connect(self._remember)

    @property
    def scene(self) -> Scene:
        """The tree last shown."""
        return self._history.current

    @property
    def _options(self) -> TreeOptions:
        return TreeDemo.options_of(self.scene)

    @property
    def _stage(self) -> HandMadeStage | None:
        stage = self._tab.playback.stage_view.stage
        return stage if self._tab.showing(TreeDemo) and isinstance(stage, HandMadeStage) else None

    def show_options(self, scene: Scene) -> None:
        self.field.show_text(TreeDemo.options_of(scene).tree)
        self._opened = self.bar

    def follow(self) -> None:
        """Show the one row that suits what is on screen."""
        tab, stage = self._tab, self._stage
        alone = len(tab.scenes) == 1
        if self._opened is self.editor and not (stage and alone and tab.player.step == 0):
            self._opened = self.bar
        row = self._opened if tab.showing(TreeDemo) and not tab.presenting else None
        if isinstance(stage, PracticeStage) and alone:
            row = self.practice
        begins = row is not None and row.isHidden()
        for bar in (self.bar, self.generator, self.editor, self.practice):
            if bar is not row and bar.isAncestorOf(tab.focusWidget() or tab):
                tab.setFocus()
            bar.setVisible(bar is row)
        if stage:
            stage.selected, stage.draggable = None, False
        if isinstance(row, NodeBar):
            row.follow()
            if begins:
                row.begin()

    # Changing the tree

    def _remember(self) -> None:
        if self._tab.showing(TreeDemo):
            scene, before = self._tab.scenes[0], self._options
            options = TreeDemo.options_of(scene)
            same = (options.tree, options.order) == (before.tree, before.order)
            if same:
                self._history.amend(scene.untitled())
            else:
                self._history.add(scene.untitled(), passing=self._tab.in_lesson)

    def travel(self, way: int) -> None:
        """Undo or redo."""
        if self.practice.isVisible():
            self.practice.travel(way)
        elif self._history.travel(way):
            self.field.show_text(self._options.tree)
            self._tab.load(self.scene, edited=True)

    def _load(self, tree: Tree) -> None:
        self.field.show_text(write_tree(tree))
        self._tab.change(tree=self.field.text(), order=Order.TYPED)

    def _load_generated(self, tree: Tree) -> None:
        """A seed gives the same game in both notations."""
        self.field.show_text(write_tree(in_other_notation(tree) if self._options.negamax else tree))
        self._tab.change(tree=self.field.text())

    def _list_orders(self, menu: Menu) -> None:
        for order, name in ORDER_NAMES.items():
            pruning = {} if order is Order.TYPED else {"search": Search.ALPHABETA}
            change = partial(self._tab.change, order=order, **pruning)
            menu.add(name, change, checked=order is self._options.order)

    # The other rows

    def _open(self, bar: ControlRow) -> None:
        self._opened = bar
        self._tab.player.seek(0)

    def close(self) -> None:
        if self._opened is not self.editor or self.editor.flush():
            self._open(self.bar)

    def _start_editing(self) -> None:
        """It is loaded afresh, since a pair or the call tree may be on the stage."""
        self._tab.player.pause()
        self._opened = self.editor
        self._tab.load(self._tab.wanted[0], stage=HandMadeStage.name, edited=True)

    def _start_generating(self) -> None:
        self._open(self.generator)
        self.generator.make()

    def _start_practice(self) -> None:
        self._tab.load(self._tab.wanted[0].broken(None), stage=PracticeStage.name)

    # The stage

    def toggle_true_values(self) -> None:
        """At the same step."""
        tab, wanted = self._tab, not self._options.true_values
        scenes = (scene.but(title=scene.title, true_values=wanted) for scene in tab.wanted)
        tab.load(*scenes, at=tab.player.step, edited=True)

    def paint(self, canvas: Canvas, area: QRectF) -> None:
        """Once there has been a cut, offer what it hid. This is there while presenting too."""
        stages, step = (each.stage for each in self._tab.playback.prepared), self._tab.player.step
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
