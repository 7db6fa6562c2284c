"""The Game Trees tab: hand-made trees, tic-tac-toe, and the game tree of any of its positions."""

from functools import partial

from PySide6.QtCore import QRectF

from recursion_core.games.search import Notation, Search, SearchOptions
from recursion_core.games.search_demo import SEARCH_NAMES
from recursion_core.games.tictactoe import examples as tictactoe
from recursion_core.games.tictactoe.game_demo import GameDemo
from recursion_core.games.tictactoe.search_demo import TicTacToeSearchDemo, search_of
from recursion_core.games.trees import examples as trees
from recursion_core.games.trees.demo import TreeDemo
from recursion_core.tracing import Scene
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
    name = "game_trees"
    game_type = GameDemo

    def __init__(self) -> None:
        super().__init__()
        self.subject = Picker("{}", _SUBJECTS, self._choose_subject)
        self.switches = MenuButton(
            SEARCH_NAMES[Search.MINIMAX], self._list_switches, tip="The search and its notation"
        )
        self.set_controls(self.subject, self.switches, *self.player_pickers)
        self.playback.add_below(self.notice)  # Just over the fields that it speaks of.
        self.trees = TreeTools(self.workspace, self.playback, self.notice)
        self.boards = BoardSetup(self.game, self.playback)
        for widget in self.player_pickers:
            widget.hide()
        self._show_rows()

        self.playback.stage_view.overlay = self._paint_overlay
        self.workspace.shown.connect(self._show_controls)
        self.player.changed.connect(self._show_rows)
        self.workspace.wanted_changed.connect(self._show_rows)

    def examples(self) -> dict[str, Scene]:
        return trees.examples() | tictactoe.examples()

    def first_example(self) -> Scene:
        return trees.FIRST  # Without making the other examples, one of which is large.

    def list_examples(self, menu: Menu) -> None:
        super().list_examples(menu)
        menu.insertSeparator(menu.actions()[len(trees.examples())])

    def show_options(self, scene: Scene) -> None:
        if scene.demo == TreeDemo.name:
            self.trees.show_options(scene)
        elif scene.demo == TicTacToeSearchDemo.name:
            self.boards.show_options(scene)

    def show_mode(self) -> None:
        super().show_mode()
        self._show_rows()

    def _show_rows(self) -> None:
        """One subject's controls must not act on the next while that is being recorded."""
        self.switches.setEnabled(self.workspace.is_showing(self.workspace.input.demo))
        self.trees.follow()
        self.boards.follow()

    def _show_controls(self) -> None:
        scene, options = self.workspace.scenes[0], self.player.recordings[0].demo.options
        self.subject.set_value(scene.demo)
        self.switches.setVisible(isinstance(options, SearchOptions))
        if isinstance(options, SearchOptions):
            self.switches.setText(SEARCH_NAMES[options.search])
        self._show_rows()

    def _choose_subject(self, demo: str) -> None:
        if demo == GameDemo.name:
            super().return_to_game()
        else:
            self.game.visit = None
            self.workspace.switch_to(trees.FIRST if demo == TreeDemo.name else Scene(demo))

    def _paint_overlay(self, canvas: Canvas, area: QRectF) -> None:
        self.paint_choices(canvas, area)
        self.trees.paint(canvas, area)

    # The search's switches

    def _list_switches(self, menu: Menu) -> None:
        if self.workspace.recording is None or self.game.live:
            return
        demo = self.workspace.recording.demo
        options = demo.options
        list_searches(menu, self.workspace, options, self._set_notation)
        if not isinstance(demo, TreeDemo):
            list_memory(menu, self.workspace, options)
            return
        limits = menu.submenu("Depth limit")
        for depth in range(1, demo.shown.height):
            limits.add(
                str(depth), partial(self.workspace.change, depth=depth), checked=depth == demo.depth
            )
        limits.add(
            "None",
            partial(self.workspace.change, depth=None),
            checked=demo.depth == demo.shown.height,
        )
        menu.add(TRUE_VALUES, self.trees.toggle_true_values, checked=options.true_values)
        menu.addSeparator()
        self.trees.list_conventions(menu)

    def _set_notation(self, notation: Notation) -> None:
        """A tree stays the same game, so some of its labels turn."""
        demo = self.player.recordings[0].demo
        if isinstance(demo, TreeDemo):
            text = demo.in_notation(notation).tree
            self.trees.field.show_text(text)
            self.workspace.change(notation=notation, tree=text)
        else:
            self.workspace.change(notation=notation)

    # The keys

    def press_digit(self, digit: int) -> None:
        self.boards.turn(digit)
        super().press_digit(digit)

    def return_to_game(self) -> None:
        """A hand-made tree has no game to go back to."""
        if self.workspace.input.demo != TreeDemo.name:
            super().return_to_game()

    # The live game

    def search_scene(self, number: int) -> Scene:
        return search_of(GameDemo.positions_of(self.game.options.moves)[number - 1])

    def own_actions(self) -> list[Action]:
        tip = "Search from the position on the board"
        show = partial(self.game.after_reply, self._show_tree)
        return [Action("Game tree", show, tip, extra=True)]

    def _show_tree(self) -> None:
        self.game.visit_search(search_of(self.game.position))

    def buttons_area(self, area: QRectF) -> QRectF:
        return buttons_area(area)

    def paint_pointed(self, canvas: Canvas, area: QRectF, move: int) -> None:
        square = square_rect(board_area(area), move)
        ring = inset(square, square.width() * 0.03)
        canvas.box(ring, None, canvas.theme.text, 7, radius=10)
        canvas.box(ring, None, canvas.theme.looking, 4, radius=10)
        with canvas.faded(0.2):
            paint_mark(canvas, square, GameDemo.sides[self.game.hand])
