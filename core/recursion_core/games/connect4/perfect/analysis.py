"""What perfect play says about a position or a game. `solver` says what a score is.

Whatever takes a `Progress` searches: call it from a worker thread. The first such call loads the
solver, or compiles it, and says so.
"""

from collections.abc import Sequence
from itertools import accumulate

from msgspec import Struct

from recursion_core.games.connect4.perfect.solver import SCORE_BASE, Solver
from recursion_core.games.connect4.position import (
    CENTRE_FIRST,
    COLUMNS,
    EMPTY,
    FIRST,
    SECOND,
    Position,
    bitboards,
    is_over,
    legal_columns,
    play,
)
from recursion_core.progress import Progress

_SHARED = Solver()


def column_scores(
    position: Position, progress: Progress, solver: Solver = _SHARED
) -> tuple[int | None, ...]:
    """What the player to move scores in each column. None if it is full or the game is over."""
    columns = [] if is_over(position) else legal_columns(position, CENTRE_FIRST)
    scores = {column: -solver.score(play(position, column), progress) for column in columns}
    return tuple(scores.get(column) for column in COLUMNS)


def winners_moves(position: Position, score: int) -> int | None:
    """How many more discs the winner drops, the winning one included. None for a draw."""
    if score == 0:
        return None
    mover, opponent = bitboards(position)
    return SCORE_BASE - abs(score) - (mover if score > 0 else opponent).bit_count()


def in_words(position: Position, score: int) -> str:
    """The position's score, or one of its columns', as "wins in 9", "draw" or "loses in 4".

    The number counts the winner's own moves, as "mate in 2" does: a column that "wins in 1" makes
    four, and one that "loses in 1" lets the opponent make four next. A finished game is "lost".
    """
    moves = winners_moves(position, score)
    if moves is None:
        return "draw"
    if moves == 0:
        return "lost"
    return f"wins in {moves}" if score > 0 else f"loses in {moves}"


def best_line(position: Position, progress: Progress) -> tuple[int, ...]:
    """Both players' best moves, from here to the end of the game."""
    line: list[int] = []
    value = _SHARED.score(position, progress)
    while not is_over(position):
        line.append(_move_scoring(position, value, progress))
        position, value = play(position, line[-1]), -value
    return tuple(line)


def _move_scoring(position: Position, value: int, progress: Progress) -> int:
    """The most central column that earns the position's score, `value`."""
    *others, last = legal_columns(position, CENTRE_FIRST)
    for column in others:
        if _SHARED.scores_at_most(play(position, column), -value, progress):
            return column
    return last


class Blunder(Struct, frozen=True):
    """A move that threw away a win or a draw. A slower win or a quicker loss is not one."""

    number: int  # The game's first move is 1.
    player: int
    column: int
    better: int  # The best column instead.
    before: int  # The player's score with the better column,
    after: int  # and with the one they chose.


class Review(Struct, frozen=True):
    scores: tuple[int, ...]  # For the first player, after 0, 1, 2... moves.
    mistakes: tuple[Blunder, ...]

    @property
    def losing_move(self) -> Blunder | None:
        """The move after which the loser never had another chance.

        None for a draw, and when the first player kept the win that they start with throughout.
        """
        if self.scores[-1] == 0:
            return None
        # Only a mistake changes who is winning, so the last one settled it.
        return self.mistakes[-1] if self.mistakes else None


def review(moves: Sequence[int], progress: Progress) -> Review:
    """Who was winning after each move of a game, finished or not, and where that changed."""
    positions = list(accumulate(moves, play, initial=EMPTY))
    scores = [0] * len(positions)
    mistakes: list[Blunder] = []
    # Backwards, since what is proved about later positions shortens the earlier searches.
    for played, position in reversed(list(enumerate(positions))):
        progress.report("Reviewing the game", 1 - (played + 1) / len(positions))
        player, sign = (SECOND, -1) if played % 2 else (FIRST, 1)
        before = _SHARED.score(position, progress)
        scores[played] = sign * before
        if played < len(moves) and _outcome(scores[played]) != _outcome(scores[played + 1]):
            better = _move_scoring(position, before, progress)
            after = sign * scores[played + 1]
            mistakes.append(Blunder(played + 1, player, moves[played], better, before, after))
    return Review(tuple(scores), tuple(reversed(mistakes)))


def _outcome(score: int) -> int:
    return (score > 0) - (score < 0)
