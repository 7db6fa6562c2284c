"""A game played live in a workspace: moves, the computer's replies, and visits to its searches.

The game is the scene that is wanted, which may not be on screen yet. So a key never acts on a
stale game, and a reply lands only on the game that it was worked out for.
"""

from dataclasses import replace
from functools import partial
from typing import Any

import msgspec
from PySide6.QtCore import QObject, Signal

from recursion_core.errors import InputError
from recursion_core.games.live import HUMAN, GameOptions, LiveDemo
from recursion_core.progress import Progress
from recursion_core.tracing import Scene
from recursion_desktop.tabs.live.rocking import Rocking
from recursion_desktop.workspace.history import UNDO
from recursion_desktop.workspace.inputs import Input, Origin
from recursion_desktop.workspace.jobs import Jobs
from recursion_desktop.workspace.queue import Action
from recursion_desktop.workspace.workspace import Workspace


class LiveGame(QObject):
    """While any other demo is loaded, the game is kept as it was left."""

    paused_changed = Signal()
    restarted = Signal()  # What was being pointed at belongs to another game, or another turn.

    def __init__(self, workspace: Workspace, rules: type[LiveDemo[Any]]) -> None:
        super().__init__(workspace)
        self.workspace, self.rules = workspace, rules
        self.replies = Jobs(self)
        self.visit: Rocking | None = None  # While in a search that was reached from the game.
        self._is_watched = False
        self._running: GameOptions | None = None  # In any other game the computer waits.
        self._arranged: GameOptions | None = None  # The last that was typed, or given a player.
        self._asked: GameOptions | None = None  # The game that the computer is replying to,
        self._reply: int | None = None  # and its move, until that can be shown.
        self.replies.cancelled.connect(self.pause)
        self.replies.failed.connect(self._give_up)
        workspace.options_changed.connect(self.restarted)
        workspace.slide_coming.connect(self._leave_for_slide)
        player = workspace.player
        for signal in (
            workspace.wanted_changed,
            workspace.jobs.settled,
            player.changed,
            player.glided,
        ):
            signal.connect(self._proceed)

    # The game

    @property
    def live(self) -> bool:
        return self._is_game(self.workspace.input)

    @property
    def came_of_play(self) -> bool:
        """What is wanted was reached on the stage, and not set up with the tab's controls."""
        is_example = self.workspace.input.origin is Origin.EXAMPLE
        return bool(self.visit) or (self.live and not is_example and self.options != self._arranged)

    @property
    def at_rest(self) -> bool:
        return not (self.workspace.loading or self.workspace.player.gliding)

    @property
    def options(self) -> GameOptions:
        return self._options_of(self._input)

    @property
    def played(self) -> int:
        """How many of the game's moves are on the board."""
        return self._played_in(self._input)

    @property
    def position(self) -> int:
        return self.rules.positions_of(self.options.moves[: self.played])[-1]

    @property
    def hand(self) -> int:
        """The side that a key or a click would move for."""
        return (self.played + self.thinking) % 2

    @property
    def at_last_move(self) -> bool:
        return self.live and self.played == len(self.options.moves)

    @property
    def thinking(self) -> bool:
        return self._computer_is_next and self.options == self._running

    @property
    def waiting(self) -> bool:
        """The computer is to move, but has not been told to."""
        return self._computer_is_next and self.options != self._running

    @property
    def playing_itself(self) -> bool:
        return self.thinking and HUMAN not in self.options.players

    @property
    def _computer_is_next(self) -> bool:
        if not self.at_last_move:
            return False
        return self.options.players[self.played % 2] != HUMAN and bool(
            self.rules.legal(self.position)
        )

    @property
    def _input(self) -> Input:
        if self.live:
            return self.workspace.input
        return self.workspace.latest.get(self.rules.name) or Input((Scene(self.rules.name),))

    def _is_game(self, entry: Input) -> bool:
        return entry.demo == self.rules.name and len(entry.scenes) == 1

    def _options_of(self, entry: Input) -> GameOptions:
        options: GameOptions = self.rules.options_of(entry.scenes[0])
        return options

    def _played_in(self, entry: Input) -> int:
        moves = len(self._options_of(entry).moves)
        return moves if entry.step < 0 else min(entry.step, moves)

    # Changing it

    def after_reply(self, action: Action) -> None:
        """Input that comes while the computer is thinking is meant for the game after its move."""
        self.workspace.when_ready(
            action,
            lambda: not self.workspace.loading and (self.playing_itself or not self.thinking),
        )

    def play(self, move: int) -> None:
        """A human's move. Made earlier in the game, it replaces the rest."""
        self.after_reply(partial(self._play, move))

    def _play(self, move: int) -> None:
        if not self.live:
            return
        try:
            if self.playing_itself:
                raise InputError("The computer is playing both sides; pause it to make a move.")
            if not self.rules.legal(self.position):
                raise InputError("The game is over; start a new one, or undo a move.")
            self.rules.play(self.position, move)
        except InputError as error:
            # Later presses were meant for a game in which this one had worked.
            self.workspace.drop_waiting_input()
            self.workspace.failed.emit(error)
        else:
            self._go_to(self.options.cut(self.played).then(move, HUMAN), runs=True, glide=True)

    def set_up(self, game: GameOptions, from_controls: bool = False) -> None:
        """Replace the game. The computer waits to be told to move."""
        self._arranged = game
        self.workspace.in_turn(partial(self._go_to, game, runs=False, from_controls=from_controls))

    def new_game(self) -> None:
        self.workspace.in_turn(
            lambda: self._go_to(self.options.cut(0), runs=True, from_controls=False)
        )

    def take_back(self) -> None:
        """Undo, except that in a game with no past here it takes back single moves."""

        def act() -> None:
            earlier = self.workspace.history.past[1:2]
            is_slide = self.workspace.in_lesson and self.workspace.history.is_passing
            if earlier and self._is_game(earlier[0]) and not is_slide:
                self.workspace.undo()
            elif moves := self.options.moves:
                shorter = self.options.cut(len(moves) - 1)
                self._go_to(shorter, runs=False, from_controls=False, amend=True)

        self.workspace.in_turn(act)

    def set_player(self, side: int, name: str) -> None:
        """The players outlast an undo, so that a move can be tried again at another level."""

        def seat(game: GameOptions) -> GameOptions:
            first, second = self.options.players
            return msgspec.structs.replace(game, players=(first, name) if side else (name, second))

        def reseated(entry: Input) -> Input:
            if not self._is_game(entry):
                return entry
            return replace(entry, scenes=(self.rules.scene(seat(self._options_of(entry))),))

        def act() -> None:
            game, played, runs = seat(self.options), self.played, not self.waiting
            self._arranged = game
            self.workspace.history.rewrite(reseated)
            self._go_to(game, runs, played, amend=True)

        self.workspace.in_turn(act)

    def _go_to(self, game: GameOptions, runs: bool, played: int | None = None, **how: Any) -> None:
        self._running, self.visit = game if runs else None, None
        if not runs:
            self.restarted.emit()
        at = len(game.moves) if played is None else played
        self.workspace.revise(lambda _: (self.rules.scene(game),), stage="", at=at, **how)

    # The computer

    def set_watched(self, watched: bool) -> None:
        """The computer's move waits until there is somebody to see it."""
        self._is_watched = watched
        self._proceed()

    def resume(self) -> None:
        """Let the computer move, if it is waiting to."""
        self._running = self.options
        self.paused_changed.emit()
        self._proceed()

    def pause(self) -> None:
        self._running = None
        self.workspace.drop_waiting_input()
        self._proceed()
        self.restarted.emit()
        self.paused_changed.emit()

    def _give_up(self, error: Exception) -> None:
        self.pause()
        self.workspace.failed.emit(error)

    def _proceed(self) -> None:
        """Do whatever has become due."""
        game = self.options
        if self._asked not in (None, self._running and game):
            self._asked = self._reply = None
            self.replies.abandon()
        if not self.thinking:
            return
        level = game.players[len(game.moves) % 2]
        if self._asked is None:
            self._asked = game
            self.replies.start(partial(self._think, game.moves, level), self._receive)
        elif self._reply is not None and self._may_reply:
            replied, amend = game.then(self._reply, level), self._answers_a_human
            self.workspace.at_once(partial(self._go_to, replied, True, glide=True, amend=amend))

    @property
    def _may_reply(self) -> bool:
        """A disc is left to land first, unless the next move has been pressed already."""
        if not self._is_watched or self.workspace.loading:
            return False
        return not self.playing_itself if self.workspace.has_waiting_input else self.at_rest

    @property
    def _answers_a_human(self) -> bool:
        """Then the two moves are undone together."""
        earlier = self.workspace.history.past[1:2]
        return (
            any(self._is_game(e) and self._played_in(e) == self.played - 1 for e in earlier)
            and self.options.maker(self.played) == HUMAN
        )

    def _think(self, moves: str, level: str, progress: Progress) -> int:
        progress.announce("Thinking")
        return self.rules.choose(moves, level, progress)

    def _receive(self, move: int) -> None:
        self._reply = move
        self._proceed()

    # Leaving and coming back

    def visit_search(self, search: Scene) -> None:
        """Stepping off either end of it, or rocking the clicker, comes back to the game."""
        self.workspace.load(search, stage="")
        self.visit = Rocking()

    def _leave_for_slide(self) -> None:
        self._running = self._arranged = self.visit = None

    def come_back(self) -> None:
        """A visit leaves no trace in the history, so that undo goes on with the moves."""

        def act() -> None:
            games = (n for n, e in enumerate(self.workspace.history.past) if self._is_game(e))
            visit, self.visit, back = self.visit, None, next(games, None)
            if visit and back:
                self.workspace.travel(UNDO, back)
            elif not self.live:
                self.workspace.restore(self._input)

        self.workspace.in_turn(act)
