"""The computer as a player: the depth-limited levels and Perfect, each with its reasons."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

from msgspec import Struct

from recursion_core.games.connect4 import evaluation
from recursion_core.games.connect4.levels import LEVELS
from recursion_core.games.connect4.perfect import analysis
from recursion_core.games.connect4.position import (
    CENTRE_FIRST,
    Position,
    parse_moves,
    position_after,
)
from recursion_core.games.search_tree import Value
from recursion_core.progress import Progress
from recursion_core.tracing import Tone
from recursion_core.words import true_minus

PERFECT = "perfect"
TITLES = {name: f"{level.name}, depth {level.depth}" for name, level in LEVELS.items()}
TITLES[PERFECT] = "Perfect"

_T = TypeVar("_T")


class Score(Struct, frozen=True):
    """What a column is worth to the player who would choose it."""

    number: str
    outcome: str = ""  # Such as "wins in 3", if that is known.
    tone: Tone = Tone.PLAIN


class Decision(Struct, frozen=True):
    column: int
    scores: tuple[Score | None, ...]  # None for a full column.
    depth: int | None = None  # None for Perfect, which looks to the end of the game.
    nodes: int = 0

    @property
    def score(self) -> Score:
        score = self.scores[self.column - 1]
        assert score
        return score


def as_verb(outcome: str) -> str:
    """To follow "which": wins in 9, draws, loses in 4."""
    return "draws" if outcome == "draw" else outcome


def decide(moves: str, level: str, progress: Progress) -> Decision:
    """The move to make after these. The game must not be over."""
    if level == PERFECT:
        return perfect_decision(position_after(parse_moves(moves)), progress)
    return _once(("level", level, moves), lambda: _search(moves, level, progress))


def perfect_decision(position: Position, progress: Progress) -> Decision:
    return _once(("solved", position), lambda: _solve(position, progress))


def best_line(position: Position, progress: Progress) -> tuple[int, ...]:
    return _once(("line", position), lambda: analysis.best_line(position, progress))


def _search(moves: str, level: str, progress: Progress) -> Decision:
    columns = parse_moves(moves)
    reply, position = LEVELS[level].reply(columns, progress), position_after(columns)
    scores = tuple(None if v is None else _searched_score(v, position) for v in reply.scores)
    return Decision(reply.column, scores, reply.depth, reply.nodes)


def _searched_score(value: Value, position: Position) -> Score:
    text, moves = str(value), evaluation.moves_to_win(value.number, position)
    # A column that was cut short has only an upper bound: that can prove a loss, but not a win.
    if moves is None or (value.relation and value.number > 0):
        return Score(text)
    if value.number > 0:
        return Score(text, f"wins in {moves}", Tone.DONE)
    return Score(text, "loses" if value.relation else f"loses in {moves}", Tone.CONFLICT)


def _solve(position: Position, progress: Progress) -> Decision:
    scores = analysis.column_scores(position, progress)
    best = max(score for score in scores if score is not None)
    return Decision(
        next(column for column in CENTRE_FIRST if scores[column - 1] == best),
        tuple(None if score is None else _exact_score(score, position) for score in scores),
    )


def _exact_score(score: int, position: Position) -> Score:
    tone = Tone.DONE if score > 0 else Tone.CONFLICT if score < 0 else Tone.PLAIN
    return Score(true_minus(str(score)), analysis.in_words(position, score), tone)


@lru_cache(maxsize=2000)
def _slot(key: tuple[object, ...]) -> list[Any]:
    return []


def _once(key: tuple[object, ...], work: Callable[[], _T]) -> _T:
    """A game is recorded afresh at every move, and must not repeat its earlier searches."""
    slot: list[_T] = _slot(key)
    if not slot:
        slot.append(work())
    return slot[0]
