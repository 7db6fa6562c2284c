"""Three rules against repetition. Each gives the number of the move that it stops, or None."""

from collections import Counter
from collections.abc import Sequence

from recursion_core.classics.go import Move, Position

Moves = Sequence[Move]


def ko(board: Position, game: Moves, n: int, before: Position | None) -> int | None:
    if n == len(game):
        return None  # step: over
    after = board.play(game[n])  # step: play
    if after == before:  # step: check
        return n + 1  # step: repeat
    return ko(after, game, n + 1, board)


def superko(board: Position, game: Moves, n: int, seen: set[Position]) -> int | None:
    if n == len(game):
        return None  # step: over
    seen.add(board)
    after = board.play(game[n])  # step: play
    if after in seen:  # step: check
        return n + 1  # step: repeat
    return superko(after, game, n + 1, seen)


def threefold(board: Position, game: Moves, n: int, seen: Counter[Position]) -> int | None:
    if n == len(game):
        return None  # step: over
    seen[board] += 1
    after = board.play(game[n])  # step: play
    if seen[after] == 2:  # step: check
        return n + 1  # step: repeat
    return threefold(after, game, n + 1, seen)
