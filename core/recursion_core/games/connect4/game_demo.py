"""A game of Connect 4, move by move, with the reasons for each of the computer's."""

from collections.abc import Sequence

from recursion_core.errors import InputError
from recursion_core.games.connect4 import position as rules
from recursion_core.games.connect4.opponents import PERFECT, TITLES, Decision, decide
from recursion_core.games.connect4.position import SIDES
from recursion_core.games.live import HUMAN, GameOptions, LiveDemo
from recursion_core.progress import Progress
from recursion_core.tracing import Caption, Scene, Snapshot, Tone


class Connect4Game(GameOptions, frozen=True):
    players: tuple[str, str] = (HUMAN, "medium")


class GameDemo(LiveDemo[Connect4Game]):
    name = "connect4-game"
    title = "Connect 4"
    options_type = Connect4Game
    sides = SIDES
    levels = TITLES
    start = rules.EMPTY

    @staticmethod
    def play(position: int, move: int, /) -> int:
        return rules.play(position, move)

    @staticmethod
    def legal(position: int, /) -> Sequence[int]:
        return [] if rules.has_won(position) else rules.legal_columns(position)

    @staticmethod
    def choose(moves: str, level: str, progress: Progress, /) -> int:
        return decide(moves, level, progress).column

    @staticmethod
    def move_name(move: int, /) -> str:
        return f"column {move}"

    def prepare(self, progress: Progress) -> None:
        moves = self.options.moves
        if rules.format_moves(rules.parse_moves(moves)) != moves:
            raise InputError("The moves of a game are digits with nothing between, such as 4453.")
        super().prepare(progress)
        # By move number. A move that its level would not choose today has no reasons to show.
        self.decisions: dict[int, Decision] = {}
        for before, column in enumerate(self.moves):
            if (level := self.options.maker(before + 1)) != HUMAN:
                progress.report("Replaying the computer’s moves", before / len(moves))
                if (decision := decide(moves[:before], level, progress)).column == column:
                    self.decisions[before + 1] = decision

    def introduction(self) -> str:
        if self.moves or self.options.players[0] != HUMAN:
            return "Red moves first. The first to make four in a row wins."
        return "Red moves first: click a column, or press 1 to 7. Four in a row wins."

    def caption(self, now: Snapshot) -> Caption:
        number = self.played(now)
        position, column = self.positions[number], self.moves[number - 1]
        mover, other = SIDES[(number - 1) % 2], SIDES[number % 2]
        if rules.has_won(position):
            return Caption(
                f"{mover} plays column {column}, makes four in a row and wins.", Tone.DONE
            )
        if rules.is_full(position):
            return self.verdict(position)
        if (decision := self.decisions.get(number)) is None:
            return Caption(f"{mover} plays column {column}. {other} is to move.")
        return Caption(decision.reason)

    def verdict(self, result: int) -> Caption:
        next_player = rules.player_to_move(result)
        if rules.has_won(result):
            return Caption(f"{SIDES[1 - next_player]} wins with four in a row.", Tone.DONE)
        if rules.is_full(result):
            return Caption("The board is full and nobody has four in a row: a draw.", Tone.DONE)
        return Caption(f"{SIDES[next_player]} is to move.")


def examples() -> dict[str, Scene]:
    def game(moves: str, red: str, yellow: str) -> Scene:
        return GameDemo.scene(Connect4Game(moves=moves, players=(red, yellow)))

    return {
        "Play against the computer": game("", HUMAN, "medium"),
        "The computer moves first": game("", "medium", HUMAN),
        "Two people": game("", HUMAN, HUMAN),
        "Easy against Hard": game("", "easy", "hard"),
        "Perfect moves first, and cannot be beaten": game("", PERFECT, HUMAN),
        "The trap after 443: find Yellow’s defence": game("443", "medium", HUMAN),
        "The trap after 443: the computer escapes": game("443", HUMAN, "medium"),
        "The trap after 334: the computer falls in at depth 3": game("334", HUMAN, "easy"),
    }
