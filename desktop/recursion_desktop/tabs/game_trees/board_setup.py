"""Setting up a tic-tac-toe position, by typing it or by clicking its squares."""

from PySide6.QtCore import QObject

from recursion_core.errors import InputError
from recursion_core.games.tictactoe import board
from recursion_core.games.tictactoe.game_demo import game_from
from recursion_core.games.tictactoe.search_demo import TicTacToeSearchDemo
from recursion_core.tracing import Caption, Scene, Tone
from recursion_desktop.stages.game_trees.tictactoe_search import BoardTreeStage, Square
from recursion_desktop.tabs.live.game import LiveGame
from recursion_desktop.tabs.playback_view import PlaybackView
from recursion_desktop.widgets.controls import Button
from recursion_desktop.widgets.field import Field
from recursion_desktop.widgets.painted import Pointer
from recursion_desktop.widgets.row import ControlRow

_ENOUGH_MARKS = 2  # With fewer, plain minimax takes seconds to record.
_REMEMBERING = "Minimax is slow this early, so it remembers positions until there are two marks."


class BoardSetup(QObject):
    """The way from one legal position to another may lead through impossible drafts."""

    def __init__(self, game: LiveGame, playback: PlaybackView) -> None:
        super().__init__(game)
        self._game, self._workspace, self._playback = game, game.workspace, playback
        self._lent_memory = False  # "Remember positions" is on, but not by the lecturer's choice.
        self.field = Field("Board, such as XOO/X../...", self._type, characters=12)
        self.set_up = Button("Set up", self._set_up, tip="Go to the start, and click the squares")
        self.clear = Button("Clear", self._clear, tip="Empty the board")
        self.play = Button("Play from here", self._play)
        self.bar = ControlRow(self.field, self.set_up, self.clear, self.play)
        playback.add_below(self.bar)
        self.field.entered.connect(playback.stage_view.setFocus)
        playback.clicked.connect(self._click)

    @property
    def _stage(self) -> BoardTreeStage | None:
        stage = self._playback.stage_view.stage
        is_ours = self._workspace.is_showing(TicTacToeSearchDemo.name)
        return stage if is_ours and isinstance(stage, BoardTreeStage) else None

    @property
    def _is_open(self) -> bool:
        workspace = self._workspace
        return bool(self._stage) and workspace.player.step == 0 and not workspace.presenting

    @property
    def _position(self) -> int:
        """As last set up, whether or not it can arise."""
        return board.read_marks(TicTacToeSearchDemo.options_of(self._workspace.input.typed).board)

    def show_options(self, scene: Scene) -> None:
        self.field.show_text(TicTacToeSearchDemo.options_of(scene).board)
        self._lent_memory = False

    def follow(self) -> None:
        """Show what suits the scene and the step on screen."""
        workspace, stage = self._workspace, self._stage
        is_shown = workspace.is_showing(TicTacToeSearchDemo.name)
        self.bar.setVisible(is_shown and not workspace.presenting)
        if stage is None:
            return
        workspace.select(self._position if self._is_open else None)
        if self._is_open:
            self._playback.say(self._caption(stage))
        if workspace.input.refused and not self.field.hasFocus():  # It never became a search.
            scene = workspace.input.typed if self._is_open else stage.recording.scene
            self.field.show_text(TicTacToeSearchDemo.options_of(scene).board)

    def _caption(self, stage: BoardTreeStage) -> Caption:
        if fault := _fault(self._position):
            return Caption(f"⚠ {fault}", Tone.CONFLICT)
        if self._lent_memory and stage.demo.options.remember:
            return Caption(_REMEMBERING, Tone.PLAIN)
        return stage.recording.caption(self._playback.now)

    def turn(self, square: int) -> None:
        def act() -> None:
            if self._is_open:
                self._show(board.next_mark(self._position, square))

        self._workspace.when_ready(act, lambda: True)

    def _show(self, position: int) -> None:
        workspace, text = self._workspace, board.write_board(position)
        self.field.show_text(text)
        if _fault(position):
            workspace.set_draft(workspace.wanted[0].but(board=text))
        else:
            self._search(in_passing=position.bit_count() < _ENOUGH_MARKS)
        workspace.player.seek(0)

    def _search(self, in_passing: bool, typed: bool = False) -> None:
        """A nearly empty board on the way to another is not worth half a million nodes."""
        wanted = [TicTacToeSearchDemo.options_of(scene) for scene in self._workspace.wanted]
        remembers = all(options.remember for options in wanted) and not self._lent_memory
        lends = in_passing and not remembers and not all(options.prunes for options in wanted)
        memory = {"remember": lends} if lends or self._lent_memory else {}
        self._lent_memory = lends
        change = self._workspace.type_in if typed else self._workspace.change
        change(board=self.field.text(), **memory)

    def _click(self, pointer: Pointer) -> None:
        if isinstance(pointer.key, Square):
            self.turn(pointer.key.number)

    def _set_up(self) -> None:
        self._workspace.revise(lambda scenes: scenes, stage=BoardTreeStage.name, keep_draft=True)
        self._playback.stage_view.setFocus()

    def _clear(self) -> None:
        self._show(board.EMPTY)

    def _read(self) -> int | None:
        try:
            return board.read_board(self.field.text())
        except InputError as error:
            self._workspace.failed.emit(error)
            return None

    def _type(self, text: str) -> None:
        if self._read() is not None:
            self._search(in_passing=False, typed=True)

    def _play(self) -> None:
        if (position := self._read()) is not None:
            self._game.set_up(game_from(position))
            self._playback.stage_view.setFocus()


def _fault(position: int) -> str:
    try:
        board.check_reachable(position)
    except InputError as error:
        return str(error)
    return ""
