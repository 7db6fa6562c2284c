"""Undo and redo in a live game, where a human's move goes together with the reply to it."""

from collections import deque

from msgspec import Struct
from msgspec.structs import replace

from recursion_core.games.live import HUMAN, GameOptions
from recursion_desktop.workspace.history import MOST_UNDOS


class Moment(Struct, frozen=True):
    game: GameOptions
    played: int  # Fewer than the game has, if it has been stepped back through.
    paused: bool = False  # The computer is to move, and waits to be told.

    def played_by(self, players: tuple[str, str]) -> "Moment":
        return replace(self, game=replace(self.game, players=players))


class GameHistory:
    """Unlike `History`, it is told the present, which stepping through the game keeps changing."""

    def __init__(self) -> None:
        self._past: deque[Moment] = deque(maxlen=MOST_UNDOS)
        self._future: list[Moment] = []

    def remember(self, now: Moment) -> None:
        self._past.append(now)
        self._future.clear()

    def remember_before_reply(self, now: Moment) -> None:
        answers_a_human = self._past and self._past[-1].played == now.played - 1
        if not answers_a_human or now.game.maker(now.played) != HUMAN:
            self.remember(replace(now, paused=True))

    def undo(self, now: Moment) -> Moment | None:
        """Before what it remembers, as in a game that was typed, it takes back single moves."""
        if not (self._past or now.game.moves):
            return None
        self._future.append(now)
        if self._past:
            return self._past.pop()
        shorter = now.game.cut(len(now.game.moves) - 1)
        played = len(shorter.moves)
        return Moment(shorter, played, paused=shorter.players[played % 2] != HUMAN)

    def redo(self, now: Moment) -> Moment | None:
        if not self._future:
            return None
        self._past.append(now)
        return self._future.pop()

    def set_players(self, players: tuple[str, str]) -> None:
        """They outlast an undo, so that a move can be tried again at another level."""
        self._past = deque((moment.played_by(players) for moment in self._past), MOST_UNDOS)
        self._future = [moment.played_by(players) for moment in self._future]
