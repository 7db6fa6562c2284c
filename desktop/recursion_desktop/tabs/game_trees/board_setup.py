"""Setting up a tic-tac-toe position, by typing it or by clicking its squares."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from recursion_core.errors import InputError
from recursion_core.games.tictactoe import board
from recursion_core.games.tictactoe.game_demo import GameDemo, game_from
from recursion_core.games.tictactoe.search_demo import TicTacToeSearchDemo
from recursion_core.tracing import Caption, Scene, Tone
from recursion_desktop.stages.game_trees.tictactoe_search import BoardTreeStage, Square
from recursion_desktop.widgets.controls import Button
from recursion_desktop.widgets.field import Field
from recursion_desktop.widgets.painted import Pointer
from recursion_desktop.widgets.row import ControlRow
from recursion_desktop.workspace.history import History

if TYPE_CHECKING:
    from recursion_desktop.tabs.game_trees.tab import GameTreesTab

_ENOUGH_MARKS = 2  # With fewer, plain minimax takes seconds to record.
_REMEMBERING = "Minimax is slow this early, so it remembers positions until there are two marks."


class BoardSetup(QObject):
    """The way from one legal position to another may lead through impossible drafts."""

    def __init__(self, tab: "GameTreesTab") -> None:
        super().__init__(tab)
        self._tab = tab
        self._drafts = History(board.EMPTY)
        self._lent_memory = False  # "Remember positions" is on, but not by the lecturer's choice.
        self.field = Field("Board, such as XOO/X../...", self._type, characters=12)
        self.set_up = Button("Set up", self._set_up, tip="Go to the start, and click the squares")
        self.clear = Button("Clear", self._clear, tip="Empty the board")
        self.play = Button("Play from here", self._play)
        self.bar = ControlRow(self.field, self.set_up, self.clear, self.play)
        tab.playback.add_below(self.bar)
        self.field.entered.connect(tab.setFocus)
        tab.playback.clicked.connect(self._click)

    @property
    def _stage(self) -> BoardTreeStage | None:
        stage = self._tab.playback.stage_view.stage
        is_ours = self._tab.showing(TicTacToeSearchDemo)
        return stage if is_ours and isinstance(stage, BoardTreeStage) else None

    @property
    def _is_open(self) -> bool:
        return bool(self._stage) and self._tab.player.step == 0 and not self._tab.presenting

    def show_options(self, scene: Scene) -> None:
        text = TicTacToeSearchDemo.options_of(scene).board
        self.field.show_text(text)
        self._drafts.add(board.read_board(text))
        self._lent_memory = False

    def follow(self) -> None:
        """Show what suits the scene and the step on screen."""
        tab, stage = self._tab, self._stage
        self.bar.setVisible(tab.showing(TicTacToeSearchDemo) and not tab.presenting)
        if stage is None:
            return
        draft = self._drafts.current
        stage.draft = draft if self._is_open else None
        if self._is_open:
            tab.playback.say(self._caption(stage))
        elif draft != stage.demo.game.start and not tab.loading:
            self.show_options(stage.recording.scene)  # The draft never became a search.
        tab.playback.stage_view.update()

    def _caption(self, stage: BoardTreeStage) -> Caption:
        if fault := _fault(self._drafts.current):
            return Caption(f"⚠ {fault}", Tone.CONFLICT)
        if self._lent_memory and stage.demo.options.remember:
            return Caption(_REMEMBERING, Tone.PLAIN)
        return stage.recording.caption(self._tab.playback.now)

    def turn(self, square: int) -> None:
        if self._is_open:
            self._drafts.add(board.next_mark(self._drafts.current, square))
            self._show_draft()

    def travel(self, way: int) -> None:
        """Undo or redo."""
        if self._drafts.travel(way):
            self._show_draft()

    def _show_draft(self) -> None:
        draft = self._drafts.current
        self.field.show_text(board.write_board(draft))
        if not _fault(draft):
            self._search(in_passing=draft.bit_count() < _ENOUGH_MARKS)
        self._tab.player.seek(0)

    def _search(self, in_passing: bool) -> None:
        """A nearly empty board on the way to another is not worth half a million nodes."""
        wanted = [TicTacToeSearchDemo.options_of(scene) for scene in self._tab.wanted]
        remembers = all(options.remember for options in wanted) and not self._lent_memory
        lends = in_passing and not remembers and not all(options.prunes for options in wanted)
        memory = {"remember": lends} if lends or self._lent_memory else {}
        self._lent_memory = lends
        self._tab.change(board=self.field.text(), **memory)

    def _click(self, pointer: Pointer) -> None:
        if isinstance(pointer.key, Square):
            self.turn(pointer.key.number)

    def _set_up(self) -> None:
        self._tab.load(*self._tab.wanted, stage=BoardTreeStage.name, edited=True)
        self._tab.setFocus()

    def _clear(self) -> None:
        self._drafts.add(board.EMPTY)
        self._show_draft()

    def _read(self) -> int | None:
        try:
            return board.read_board(self.field.text())
        except InputError as error:
            self._tab.notice.report(error)
            return None

    def _type(self, text: str) -> None:
        if (position := self._read()) is not None:
            self._drafts.add(position)
            self._search(in_passing=False)

    def _play(self) -> None:
        if (position := self._read()) is not None:
            self._tab.load(GameDemo.scene(game_from(position)))
            self._tab.setFocus()


def _fault(position: int) -> str:
    try:
        board.check_reachable(position)
    except InputError as error:
        return str(error)
    return ""
