"""The computer as a player: the depth-limited levels and Perfect, each with its reasons."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

from msgspec import Struct

from recursion_core.games.connect4.levels import LEVELS
from recursion_core.games.connect4.perfect import analysis
from recursion_core.games.connect4.position import (
    CENTRE_FIRST,
    COLUMNS,
    Position,
    parse_moves,
    position_after,
)
from recursion_core.games.connect4.reasons import Reasons
from recursion_core.games.connect4.verdicts import Verdict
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

    number: str  # Left out where the outcome says it all.
    outcome: str = ""  # Such as "wins in 3", if that is known.
    tone: Tone = Tone.PLAIN


class Decision(Struct, frozen=True):
    column: int
    scores: tuple[Score | None, ...]  # None for a full column.
    reason: str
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
    scores = tuple(_searched_score(reply.verdicts.get(column)) for column in COLUMNS)
    reason = Reasons(position, reply.verdicts, reply.column).choice()
    return Decision(reply.column, scores, reason, reply.depth, reply.nodes)


def _searched_score(verdict: Verdict | None) -> Score | None:
    if verdict is None:
        return None
    estimate = str(Value(verdict.value, estimated=True)) if verdict.kind == "open" else ""
    return Score(estimate, verdict.outcome, verdict.tone)


def _solve(position: Position, progress: Progress) -> Decision:
    exact = zip(COLUMNS, analysis.column_scores(position, progress), strict=True)
    verdicts = {c: _exact_verdict(score, position) for c, score in exact if score is not None}
    best = max((c for c in CENTRE_FIRST if c in verdicts), key=lambda c: verdicts[c].value)
    scores = {
        column: Score(true_minus(str(v.value)), v.outcome, v.tone) for column, v in verdicts.items()
    }
    reason = Reasons(position, verdicts, best).choice()
    return Decision(best, tuple(map(scores.get, COLUMNS)), reason)


def _exact_verdict(score: int, position: Position) -> Verdict:
    moves = analysis.winners_moves(position, score)
    return Verdict("wins" if score > 0 else "loses" if score < 0 else "draws", moves, score)


@lru_cache(maxsize=2000)
def _slot(key: tuple[object, ...]) -> list[Any]:
    return []


def _once(key: tuple[object, ...], work: Callable[[], _T]) -> _T:
    """A game is recorded afresh at every move, and must not repeat its earlier searches."""
    slot: list[_T] = _slot(key)
    if not slot:
        slot.append(work())
    return slot[0]
