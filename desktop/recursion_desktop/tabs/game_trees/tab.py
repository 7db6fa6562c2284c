"""The Game Trees tab: hand-made trees, tic-tac-toe, and the game tree of any of its positions."""

from functools import partial
from typing import Any

from PySide6.QtCore import QRectF

from recursion_core.games.search import Notation, Search, SearchOptions
from recursion_core.games.search_demo import SEARCH_NAMES
from recursion_core.games.tictactoe import examples as tictactoe
from recursion_core.games.tictactoe.game_demo import GameDemo
from recursion_core.games.tictactoe.search_demo import TicTacToeSearchDemo, search_of
from recursion_core.games.trees import examples as trees
from recursion_core.games.trees.demo import TreeDemo
from recursion_core.tracing import Demo, Scene
from recursion_desktop.drawing.canvas import Canvas, inset
from recursion_desktop.stages.game_trees.grid import paint_mark, square_rect
from recursion_desktop.stages.game_trees.tictactoe_game import board_area, buttons_area
from recursion_desktop.tabs.game_trees.board_setup import BoardSetup
from recursion_desktop.tabs.game_trees.tree_tools import TRUE_VALUES, TreeTools
from recursion_desktop.tabs.live.choices import Action
from recursion_desktop.tabs.live.tab import LiveGameTab
from recursion_desktop.tabs.search_switches import list_memory, list_searches
from recursion_desktop.widgets.controls import Menu, MenuButton, Picker

_SUBJECTS = {
    TreeDemo.name: "Hand-made tree",
    GameDemo.name: "Tic-tac-toe game",
    TicTacToeSearchDemo.name: "Tic-tac-toe tree",
}


class GameTreesTab(LiveGameTab):
    game_type = GameDemo

    def __init__(self) -> None:
        super().__init__()
        self._board_scene = Scene(TicTacToeSearchDemo.name)  # As last shown.
        self.subject = Picker("{}", _SUBJECTS, self._choose_subject)
        self.switches = MenuButton(
            SEARCH_NAMES[Search.MINIMAX], self._list_switches, tip="The search and its notation"
        )
        self.set_controls(self.subject, self.switches, *self.player_pickers)
        self.trees = TreeTools(self, trees.FIRST)
        self.boards = BoardSetup(self)
        self.playback.add_below(self.notice)  # Beside the fields that it speaks of.
        for widget in self.player_pickers:
            widget.hide()
        self._show_rows()

        self.playback.stage_view.overlay = self._paint_overlay
        self.shown.connect(self._show_controls)
        self.player.changed.connect(self._show_rows)
        self.jobs.busy_changed.connect(self._withdraw_controls)
        self.jobs.settled.connect(self._withdraw_controls)

    def examples(self) -> dict[str, Scene]:
        return trees.examples() | tictactoe.examples()

    def start(self) -> None:
        self.load(trees.FIRST)  # Without making the other examples, one of which is large.

    def list_examples(self, menu: Menu) -> None:
        super().list_examples(menu)
        menu.insertSeparator(menu.actions()[len(trees.examples())])

    def showing(self, demo: type[Demo[Any]]) -> bool:
        """It is on screen, and no other subject is on its way."""
        return bool(self.scenes) and self.scenes[0].demo == demo.name and not self._leaving

    @property
    def _leaving(self) -> bool:
        return bool(self.scenes and self.wanted) and self.scenes[0].demo != self.wanted[0].demo

    def show_options(self, scene: Scene) -> None:
        if scene.demo == TreeDemo.name:
            self.trees.show_options(scene)
        elif scene.demo == TicTacToeSearchDemo.name:
            self.boards.show_options(scene)

    def set_presenting(self, presenting: bool) -> None:
        super().set_presenting(presenting)
        self._show_rows()

    def _show_rows(self) -> None:
        self.trees.follow()
        self.boards.follow()

    def _withdraw_controls(self) -> None:
        """One subject's controls must not act on the next while that is being recorded."""
        if self.switches.isEnabled() == self._leaving:
            self.switches.setEnabled(not self._leaving)
            self._show_rows()

    def _show_controls(self) -> None:
        scene, options = self.scenes[0], self.player.recordings[0].demo.options
        self.subject.set_value(scene.demo)
        self.switches.setVisible(isinstance(options, SearchOptions))
        if isinstance(options, SearchOptions):
            self.switches.setText(SEARCH_NAMES[options.search])
        if self.showing(TicTacToeSearchDemo):
            self._board_scene = scene.untitled()
        self._show_rows()

    def _choose_subject(self, demo: str) -> None:
        if demo == GameDemo.name:
            super().return_to_game()
        else:
            self.load(self.trees.scene if demo == TreeDemo.name else self._board_scene, stage="")

    def _paint_overlay(self, canvas: Canvas, area: QRectF) -> None:
        self.choices.paint(canvas, area)
        self.trees.paint(canvas, area)

    # The search's switches

    def _list_switches(self, menu: Menu) -> None:
        if self.recording is None or self.live:
            return
        demo = self.recording.demo
        options = demo.options
        list_searches(menu, self, options, self._set_notation)
        if not isinstance(demo, TreeDemo):
            list_memory(menu, self, options)
            return
        limits = menu.submenu("Depth limit")
        for depth in range(1, demo.shown.height):
            limits.add(str(depth), partial(self.change, depth=depth), checked=depth == demo.depth)
        limits.add(
            "None", partial(self.change, depth=None), checked=demo.depth == demo.shown.height
        )
        menu.add(TRUE_VALUES, self.trees.toggle_true_values, checked=options.true_values)

    def _set_notation(self, notation: Notation) -> None:
        """A tree stays the same game, so some of its labels turn."""
        demo = self.player.recordings[0].demo
        if isinstance(demo, TreeDemo):
            text = demo.in_notation(notation).tree
            self.trees.field.show_text(text)
            self.change(notation=notation, tree=text)
        else:
            self.change(notation=notation)

    # The keys

    def travel(self, way: int) -> None:
        if self.live:
            super().travel(way)
        elif self.showing(TreeDemo):
            self.trees.travel(way)
        elif self.showing(TicTacToeSearchDemo):
            self.boards.travel(way)

    def press_digit(self, digit: int) -> None:
        self.boards.turn(digit)
        super().press_digit(digit)

    def return_to_game(self) -> None:
        """A hand-made tree has no game to go back to."""
        if not self.showing(TreeDemo):
            super().return_to_game()

    # The live game

    def search_scene(self, number: int) -> Scene:
        return search_of(GameDemo.positions_of(self.game.moves)[number - 1])

    def own_actions(self) -> list[Action]:
        tip = "Search from the position on the board"
        return [Action("Game tree", partial(self.after_reply, self._show_tree), tip)]

    def _show_tree(self) -> None:
        self.visit(search_of(self.position))

    def buttons_area(self, area: QRectF) -> QRectF:
        return buttons_area(area)

    def paint_pointed(self, canvas: Canvas, area: QRectF, move: int) -> None:
        square = square_rect(board_area(area), move)
        ring = inset(square, square.width() * 0.03)
        canvas.box(ring, None, canvas.theme.text, 7, radius=10)
        canvas.box(ring, None, canvas.theme.looking, 4, radius=10)
        with canvas.faded(0.2):
            paint_mark(canvas, square, GameDemo.sides[self.hand])


TAB = GameTreesTab
