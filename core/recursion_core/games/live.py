"""A game that is being played, as a demo: step k is the position after k moves."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import ClassVar, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from recursion_core.errors import InputError
from recursion_core.progress import Progress
from recursion_core.tracing import Algorithm, Counts, Demo, Event, Options, Snapshot, Trace, Traced
from recursion_core.words import counted, quoted

HUMAN = "human"


class Move(Struct, frozen=True):
    """The key of the place on a stage that plays a move."""

    digit: int


class GameOptions(Options, frozen=True):
    moves: str = ""  # One digit a move.
    players: tuple[str, str] = (HUMAN, HUMAN)  # Who plays on from here: a human, or a level.
    made_by: tuple[str, ...] = ()  # Who made each move. Any left out were a human's.

    def maker(self, number: int) -> str:
        """Who made a move. The first is number 1."""
        return self.made_by[number - 1] if 0 < number <= len(self.made_by) else HUMAN

    def last_reply(self, played: int) -> int | None:
        """The number of the computer's latest move, among the first `played`."""
        return next((n for n in range(played, 0, -1) if self.maker(n) != HUMAN), None)

    def cut(self, played: int) -> Self:
        return replace(self, moves=self.moves[:played], made_by=self.made_by[:played])

    def then(self, move: int, maker: str) -> Self:
        makers = (*(self.maker(n + 1) for n in range(len(self.moves))), maker)
        return replace(self, moves=f"{self.moves}{move}", made_by=makers)


def replay(play: Callable[[int, int], int], position: int, moves: Sequence[int]) -> int:
    position = play(position, moves[0])
    if len(moves) == 1:
        return position
    return replay(play, position, moves[1:])


GameOptionsT = TypeVar("GameOptionsT", bound=GameOptions)


class LiveDemo(Demo[GameOptionsT]):
    algorithm = Algorithm((replay,), shared=("play",))
    opens_at_end = True
    sides: ClassVar[tuple[str, str]]  # The players' names.
    levels: ClassVar[Mapping[str, str]]  # Each one's saved name, and its title.
    start: ClassVar[int]  # The empty board.

    # The rules

    @staticmethod
    @abstractmethod
    def play(position: int, move: int, /) -> int:
        """Raises InputError for a move that cannot be made."""

    @staticmethod
    @abstractmethod
    def legal(position: int, /) -> Sequence[int]:
        """In the order in which the clicker offers them. None once the game is over."""

    @staticmethod
    @abstractmethod
    def choose(moves: str, level: str, progress: Progress, /) -> int:
        """The computer's move after these."""

    @staticmethod
    @abstractmethod
    def move_name(move: int, /) -> str:
        """Such as "column 4"."""

    @classmethod
    @lru_cache(maxsize=16)  # A live game asks at every frame.
    def positions_of(cls, moves: str) -> Sequence[int]:
        """The start, then the position after each move."""
        positions = [cls.start]
        for number, symbol in enumerate(moves, start=1):
            if symbol not in map(str, cls.legal(positions[-1])):
                raise InputError(f"Move {number} is {quoted(symbol)}, which cannot be played.")
            positions.append(cls.play(positions[-1], int(symbol)))
        return tuple(positions)

    @classmethod
    def player_titles(cls) -> dict[str, str]:
        return {HUMAN: "Human", **cls.levels}

    # The demo

    def prepare(self, progress: Progress) -> None:
        options = self.options
        self.positions = self.positions_of(options.moves)
        self.moves = tuple(map(int, options.moves))
        if len(options.made_by) > len(self.moves):
            raise InputError(f"“made_by” is longer than the {counted(len(self.moves), 'move')}.")
        for name in (*options.players, *options.made_by):
            if name not in self.player_titles():
                raise InputError(f"There is no level called {quoted(name)}.")

    def played(self, now: Snapshot) -> int:
        return min(now.index, len(self.moves))

    def run(self, traced: Traced) -> int:
        return traced(replay)(self.play, self.start, self.moves) if self.moves else self.start

    def last_step(self, trace: Trace) -> int:
        """Each call is a move. The returns would show nothing new."""
        return len(self.moves)

    def milestones(self, trace: Trace) -> Iterable[int]:
        return range(len(self.moves) + 1)

    def counters(self, counts: Counts) -> list[str]:
        return [counted(counts.count(Event.CALL), "move")]
