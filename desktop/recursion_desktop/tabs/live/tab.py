"""What any game needs to be played live: moves, replies, undo, the clicker and "Why?".

The game is the scene last asked for, which may not be on screen yet. So a key never acts on a
stale game, and a reply lands only on the game that it was worked out for.
"""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QShowEvent

from recursion_core.errors import InputError
from recursion_core.games.live import HUMAN, GameOptions, LiveDemo
from recursion_core.lessons.lesson import Slide
from recursion_core.progress import Progress
from recursion_core.tracing import Scene
from recursion_desktop.drawing.canvas import Canvas
from recursion_desktop.stages.prepared import PreparedScene
from recursion_desktop.tabs.live.choices import Action, Choices
from recursion_desktop.tabs.live.history import GameHistory, Moment
from recursion_desktop.tabs.live.rocking import Rocking
from recursion_desktop.tabs.tab import DemoTab
from recursion_desktop.widgets.controls import Picker
from recursion_desktop.widgets.notices import BusyPill
from recursion_desktop.workspace.history import UNDO
from recursion_desktop.workspace.jobs import Jobs


class LiveGameTab(DemoTab):
    """While any other demo is loaded, the game is kept and this is a plain `DemoTab`."""

    game_type: type[LiveDemo[Any]]

    def __init__(self) -> None:
        super().__init__()
        self.replies = Jobs(self)
        self.thinking_pill = BusyPill(self.replies, over=self.playback)  # Clear of the board.
        self.player_pickers = tuple(
            Picker(f"{name}: {{}}", self.game_type.player_titles(), partial(self.set_player, side))
            for side, name in enumerate(self.game_type.sides)
        )
        self._kept = Moment(self.game_type.options_type(), 0)  # As last asked for, or left.
        self._history = GameHistory()
        self._asked: GameOptions | None = None  # The game that the computer is replying to,
        self._reply: int | None = None  # and its move, until that can be shown.
        self._presses: deque[Callable[[], object]] = deque()  # Made too early to act on.
        self._complaint = ""
        self._visit: Rocking | None = None  # While in a search that was reached from the game.

        self.choices = Choices(self)
        self.playback.stage_view.overlay = self.choices.paint
        self.replies.cancelled.connect(self.pause)
        self.replies.failed.connect(self._give_up)
        self.shown.connect(self._show_players)
        for signal in (self.shown, self.player.changed, self.player.glided):
            signal.connect(self._proceed)

    # What a game's tab defines

    def search_scene(self, number: int) -> Scene:
        """The search that chose move `number` of the game."""
        raise NotImplementedError

    def paint_pointed(self, canvas: Canvas, area: QRectF, move: int) -> None:
        """Show where a piece of `self.hand` would go."""
        raise NotImplementedError

    def buttons_area(self, area: QRectF) -> QRectF:
        """What the stage leaves empty for the buttons."""
        raise NotImplementedError

    def own_actions(self) -> list[Action]:
        return []

    # The game

    @property
    def live(self) -> bool:
        return [scene.demo for scene in self.wanted] == [self.game_type.name]

    @property
    def loading(self) -> bool:
        return self.wanted != self.scenes

    @property
    def at_rest(self) -> bool:
        return not (self.loading or self.player.gliding)

    @property
    def game(self) -> GameOptions:
        return self.game_type.options_of(self.wanted[0]) if self.live else self._kept.game

    @property
    def played(self) -> int:
        """How many of the game's moves are on the board."""
        step = self.player.step if self.live and not self.loading else self._kept.played
        return min(step, len(self.game.moves))

    @property
    def position(self) -> int:
        return self.game_type.positions_of(self.game.moves[: self.played])[-1]

    @property
    def hand(self) -> int:
        """The side that a key or a click would move for."""
        return (self.played + self.thinking) % 2

    @property
    def _now(self) -> Moment:
        return Moment(self.game, self.played, self._kept.paused)

    @property
    def at_last_move(self) -> bool:
        return self.live and self.played == len(self.game.moves)

    @property
    def thinking(self) -> bool:
        return self.at_last_move and not self._kept.paused and self._computer_is_next(self.game)

    @property
    def waiting(self) -> bool:
        """The computer is to move, but has not been told to."""
        return self.at_last_move and self._kept.paused and self._computer_is_next(self.game)

    @property
    def playing_itself(self) -> bool:
        return self.thinking and HUMAN not in self.game.players

    def _computer_is_next(self, game: GameOptions) -> bool:
        moves = self.game_type.legal(self.game_type.positions_of(game.moves)[-1])
        return bool(moves) and game.players[len(game.moves) % 2] != HUMAN

    # Changing it

    def play(self, move: int) -> None:
        """A human's move. Made earlier in the game, it replaces the rest."""
        if self.jobs.busy and self.loading and self.jobs.waiting:  # Arrows came first.
            self.jobs.when_settled(partial(self.press_digit, move))
        elif self.playing_itself:
            self._refuse("The computer is playing both sides; pause it to make a move.")
        elif self.thinking:
            self.after_reply(partial(self.play, move))
        elif not self.game_type.legal(self.position):
            self._refuse("The game is over; start a new one, or undo a move.")
        else:
            try:
                self.game_type.play(self.position, move)
            except InputError as error:
                self._refuse(str(error))
                return
            if not self.at_last_move:
                self._presses.clear()
            self._history.remember(self._now)
            game = self.game.cut(self.played).then(move, HUMAN)
            self._go_to(Moment(game, len(game.moves)), glide=True)

    def set_up(self, game: GameOptions, paused: bool = True) -> None:
        """Replace the game, in a way that can be undone."""
        if self.wanted and game != self.game:
            self._history.remember(self._now)
        self._restore(Moment(game, len(game.moves), paused and self._computer_is_next(game)))

    def new_game(self) -> None:
        self.set_up(self.game.cut(0), paused=False)

    def set_player(self, side: int, name: str) -> None:
        first, second = self.game.players
        players = (first, name) if side else (name, second)
        self._history.set_players(players)
        self._presses.clear()
        self._go_to(self._now.played_by(players))

    def resume(self) -> None:
        """Let the computer move, if it is waiting to."""
        self._kept = replace(self._kept, paused=False)
        self.playback.stage_view.update()
        self._proceed()

    def travel(self, way: int) -> None:
        if not self.live:
            super().travel(way)
        elif moment := (self._history.undo if way == UNDO else self._history.redo)(self._now):
            self._restore(moment)

    def _restore(self, moment: Moment) -> None:
        self._presses.clear()
        if moment.paused or not moment.game.moves:
            self.choices.start_afresh()
        self._go_to(moment)

    def _go_to(self, moment: Moment, glide: bool = False) -> None:
        self._stop_thinking()
        self._kept, self._visit, self._complaint = moment, None, ""
        scene = self.game_type.scene(moment.game)
        if (scene,) == self.scenes:
            self.player.load(self.player.recordings, None, moment.played, glide)
            self.notice.clear()
        if (scene,) != self.wanted:
            super().load(scene, stage="", at=moment.played, glide=glide, edited=True)
        self._proceed()

    def rewind(self, played: int) -> None:
        self._restore(replace(self._now, played=played))

    def after_reply(self, press: Callable[[], object]) -> None:
        """A press made while the computer is thinking is meant for the game after its move."""
        if self.thinking and not self.playing_itself:
            self._presses.append(press)
        else:
            press()

    def _refuse(self, reason: str) -> None:
        """Later presses were meant for a game in which this one had worked, so they go too."""
        self._presses.clear()
        self._complaint = reason if self.loading else ""
        self.notice.complain(reason)

    # The computer

    def _proceed(self) -> None:
        """Do whatever has become due."""
        while self._presses and not self.thinking:
            if not (self.at_last_move if self.live else not self.loading):
                break
            self._presses.popleft()()
        if not self.thinking:
            return
        game = self.game
        level = game.players[len(game.moves) % 2]
        if self._asked != game:
            self._asked, self._reply = game, None
            self.replies.start(partial(self._think, game.moves, level), self._receive)
        elif self._reply is not None and self.isVisible() and (self._presses or self.at_rest):
            self._history.remember_before_reply(self._now)
            self._go_to(Moment(game.then(self._reply, level), self.played + 1), glide=True)

    def _think(self, moves: str, level: str, progress: Progress) -> int:
        progress.announce("Thinking")
        return self.game_type.choose(moves, level, progress)

    def _receive(self, move: int) -> None:
        self._reply = move
        self._proceed()

    def _stop_thinking(self) -> None:
        self._asked = self._reply = None
        self.replies.cancel()

    def pause(self) -> None:
        if self._asked is not None:  # Otherwise the game has only moved on.
            self._kept = replace(self._kept, paused=True)
            self.choices.start_afresh()
            self._presses.clear()
            self._stop_thinking()
            self.playback.stage_view.update()

    def _give_up(self, error: Exception) -> None:
        self.pause()
        self.notice.report(error)

    def showEvent(self, event: QShowEvent) -> None:
        self._proceed()

    # Leaving and coming back

    def load(self, *scenes: Scene, **how: Any) -> None:
        if [scene.demo for scene in scenes] == [self.game_type.name]:
            self.set_up(self.game_type.options_of(scenes[0]))
            return
        if self.live:
            self._kept = self._now
            self._presses.clear()
        if all(scene.demo != scenes[0].demo for scene in self.wanted):
            self._visit = None
        super().load(*scenes, **how)

    def show_slide(self, slide: Slide, prepared: tuple[PreparedScene, ...], at: int = 0) -> None:
        self._stop_thinking()
        self._presses.clear()
        self.choices.start_afresh()
        self._kept, self._visit = self._now, None
        if isinstance(game := prepared[0].recording.demo.options, self.game_type.options_type):
            self._history = GameHistory()
            self._kept = Moment(game, len(game.moves), self._computer_is_next(game))
        super().show_slide(slide, prepared, at)

    def explain(self, number: int) -> None:
        self.visit(self.search_scene(number))

    def visit(self, search: Scene) -> None:
        """Stepping off either end of it, or rocking the clicker, comes back to the game."""
        self.load(search, stage="")
        self._visit = Rocking()

    def ask_why(self) -> None:
        if number := self.game.last_reply(self.played):
            self.explain(number)

    def return_to_game(self) -> None:
        if not self.live:
            self._presses.clear()
            self._go_to(self._kept)

    def _show_players(self) -> None:
        for picker, name in zip(self.player_pickers, self.game.players, strict=True):
            picker.set_value(name)
            picker.setVisible(self.live)
        if self._complaint:
            self.notice.complain(self._complaint)
            self._complaint = ""

    # The keys

    def forward(self) -> bool:
        if self.at_last_move:
            return self.choices.take()
        return self._step(1, self.forward, super().forward)

    def back(self) -> bool:
        if self.at_last_move:
            self.choices.point_at_next()
            return True
        return self._step(-1, self.back, super().back)

    def _step(self, way: int, press: Callable[[], bool], step: Callable[[], bool]) -> bool:
        if self.live or self._visit is None:
            return step()
        if self.loading:
            self._presses.append(press)
        elif self._visit.completed_by(way) or not step():
            self.return_to_game()
        return True

    def press_digit(self, digit: int) -> None:
        if self.live:
            self.play(digit)
