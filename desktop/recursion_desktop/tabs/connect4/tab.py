"""The Connect 4 tab: a live game, and the searches behind it."""

from msgspec.structs import replace
from PySide6.QtCore import QRectF

from recursion_core.errors import InputError
from recursion_core.games.connect4 import game_demo, search_demo, verdict_demo
from recursion_core.games.connect4.levels import LEVELS
from recursion_core.games.connect4.opponents import PERFECT
from recursion_core.games.connect4.position import format_moves, landing_row, parse_moves
from recursion_core.games.connect4.search_demo import Connect4SearchDemo
from recursion_core.games.connect4.verdict_demo import VerdictDemo
from recursion_core.games.live import HUMAN
from recursion_core.key_names import native
from recursion_core.tracing import Scene, Tone
from recursion_desktop.drawing.canvas import Canvas, inset
from recursion_desktop.stages.connect4.board import paint_disc
from recursion_desktop.stages.connect4.game_panels import strip_cell
from recursion_desktop.stages.connect4.game_stage import AnalysisStage, GameStage
from recursion_desktop.stages.connect4.verdict_stage import VerdictStage
from recursion_desktop.tabs.connect4.advice import Advice
from recursion_desktop.tabs.connect4.search_controls import SearchControls
from recursion_desktop.tabs.live.choices import Action
from recursion_desktop.tabs.live.rocking import WAYS_BACK
from recursion_desktop.tabs.live.tab import LiveGameTab
from recursion_desktop.widgets.controls import Button, Menu
from recursion_desktop.widgets.field import Field
from recursion_desktop.widgets.painted import Pointer

_TO_SEARCH = "Step through the search"


class Connect4Tab(LiveGameTab):
    name = "connect4"
    game_type = game_demo.GameDemo

    def __init__(self) -> None:
        super().__init__()
        self.advice = Advice(self.game, self.playback)
        self.advice.hinted.connect(self.choices.point_at)
        self.moves = Field("Moves, such as 4453", self._type, characters=8)
        self.to_game = Button("◀ Game", self.return_to_game, tip=native(WAYS_BACK))
        self.search = SearchControls(self.workspace)
        self._listed = ""  # The moves that the field was last known to stand for.
        for widget in (self.to_game, *self.search.widgets):
            widget.hide()
        self.set_controls(self.to_game, self.moves, *self.player_pickers, *self.search.widgets)
        self.moves.entered.connect(self._play_on)
        self.workspace.shown.connect(self._show_controls)
        self.playback.clicked.connect(self._click)

    def examples(self) -> dict[str, Scene]:
        return game_demo.examples() | verdict_demo.examples() | search_demo.examples()

    def list_examples(self, menu: Menu) -> None:
        super().list_examples(menu)
        menu.insertSeparator(menu.actions()[len(game_demo.examples())])

    def show_options(self, scene: Scene) -> None:
        self._listed = scene.options.get("moves", self._moves_shown)
        self.moves.show_text(self._listed)

    @property
    def _moves_shown(self) -> str:
        moves: str = self.player.recordings[0].demo.options.moves
        return moves

    def _show_controls(self) -> None:
        scene = self.workspace.scenes[0]
        searching = scene.demo != self.game_type.name
        for widget in (self.to_game, *self.search.widgets):
            widget.setVisible(searching)
        if searching:
            self.search.show_options(scene)
        else:
            self.tools.view.hide()  # The buttons on the stage choose among a game's stages.
        moves = self._moves_shown
        typing = self.moves.hasFocus() and self.moves.isModified()
        replied = self.game.live and self.game.options.maker(len(moves)) != HUMAN
        if moves != self._listed and not (typing and replied):
            self._listed = moves
            self.moves.show_text(moves)

    def _type(self, text: str) -> None:
        try:
            moves = format_moves(parse_moves(text))
        except InputError as error:
            self.notice.report(error)
            return
        self.notice.clear()
        self._listed = moves
        if self.game.live:
            shared = max(
                n for n in range(len(moves) + 1) if self.game.options.moves.startswith(moves[:n])
            )
            self.game.set_up(
                replace(self.game.options.cut(shared), moves=moves), from_controls=True
            )
        else:
            self.workspace.change(moves=moves)

    def _play_on(self) -> None:
        """The computer waits while a position is being typed."""
        if not self.notice.is_error:
            self.game.resume()

    # From the verdicts on to their search

    @property
    def _offers_search(self) -> bool:
        """After a slide of verdicts comes the next slide."""
        workspace = self.workspace
        alone = workspace.is_showing(VerdictDemo.name) and len(workspace.scenes) == 1
        return alone and bool(self.game.visit or not workspace.in_lesson)

    def step_on(self) -> bool:
        if self._offers_search and self.player.at_end and not self.workspace.loading:
            self.search.open(Connect4SearchDemo.name)
            return True
        return super().step_on()

    def _click(self, pointer: Pointer) -> None:
        if pointer.key == _TO_SEARCH:
            self.search.open(Connect4SearchDemo.name)

    def paint_choices(self, canvas: Canvas, area: QRectF) -> None:
        super().paint_choices(canvas, area)
        stage = self.playback.stage_view.stage
        if self._offers_search and isinstance(stage, VerdictStage):
            rect, is_next = stage.button_area(area), self.player.at_end
            tone = Tone.LOOKING if is_next else Tone.ACTIVE
            canvas.cell(rect, "▶ " * is_next + _TO_SEARCH, tone, rect.height() * 0.46)
            canvas.spot(rect, _TO_SEARCH, "See how these verdicts are found")

    # The game

    def search_scene(self, number: int) -> Scene:
        game = self.game.options
        search = LEVELS[game.maker(number)].scene(parse_moves(game.moves[: number - 1]))
        return Scene(VerdictDemo.name, search.options)

    def explain(self, number: int) -> None:
        if self.game.options.maker(number) == PERFECT:
            self.advice.explain(number)
        else:
            super().explain(number)

    def return_to_game(self) -> None:
        self.workspace.in_turn(self._return_to_game)

    def _return_to_game(self) -> None:
        if self.game.live:
            self.advice.put_away()
            self.player.last()
        else:
            super().return_to_game()

    def own_actions(self) -> list[Action]:
        return self.advice.actions()

    @property
    def _stage(self) -> GameStage:
        stage = self.playback.prepared[0].stage
        assert isinstance(stage, GameStage)
        return stage

    def buttons_area(self, area: QRectF) -> QRectF:
        return self._stage.layout(area).buttons

    def paint_pointed(self, canvas: Canvas, area: QRectF, move: int) -> None:
        board, theme = self._stage.layout(area).board, canvas.theme
        if isinstance(self._stage, AnalysisStage):  # The strip stands where the disc would hang.
            outline = inset(strip_cell(board, move), board.cell * -0.02)
            for colour, width in ((theme.text, 0.11), (theme.looking, 0.065)):
                canvas.box(outline, None, colour, board.cell * width, radius=board.cell * 0.15)
            return
        paint_disc(canvas, board.centre(move, 7.12), board.radius, self.game.hand)
        if row := landing_row(self.game.position, move):
            hole = board.centre(move, row)
            canvas.disc(hole, board.radius * 0.8, None, theme.line, 2, dashed=True)
