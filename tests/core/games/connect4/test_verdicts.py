"""Verdicts and reasons, against brute force on a plain grid."""

import re
from functools import reduce
from random import Random

import pytest

from recursion_core.games.connect4.evaluation import evaluate
from recursion_core.games.connect4.position import (
    format_moves,
    is_over,
    legal_columns,
    play,
    position_after,
    threats,
)
from recursion_core.games.connect4.searching import game_to_search
from recursion_core.games.connect4.verdicts import judge
from recursion_core.games.search import search
from recursion_core.lessons.demos import record_scene
from recursion_core.progress import Progress
from recursion_core.tracing import Scene


def makes_four(moves, column, player):
    grid = {(c, moves[:n].count(c)): n % 2 for n, c in enumerate(moves)}
    row = moves.count(column)
    grid[column, row] = player
    return row < 6 and any(
        all(grid.get((column + (start + n) * x, row + (start + n) * y)) == player for n in range(4))
        for x, y in ((1, 0), (0, 1), (1, 1), (1, -1))
        for start in range(-3, 1)
    )


def brute_force(moves, column, depth):
    """The column's value, with nothing pruned or remembered."""
    after = [*moves, column]
    if makes_four(moves, column, len(moves) % 2):
        return 1000 - len(after)
    replies = [c for c in range(1, 8) if after.count(c) < 6]
    if depth == 1 or not replies:
        return evaluate(position_after(after))
    return -max(brute_force(after, reply, depth - 1) for reply in replies)


def game(seed, length):
    """Random moves that do not end it."""
    random, moves = Random(seed), []
    while len(moves) < length:
        position = position_after(moves)
        columns = [c for c in legal_columns(position) if not is_over(play(position, c))]
        if not columns:
            break
        moves.append(random.choice(columns))
    return moves


def verdicts_of(moves, depth):
    return record_scene(Scene("connect4-verdicts").but(moves=moves, depth=depth))


@pytest.mark.parametrize("depth", [1, 2, 3, 4])
def test_verdicts_agree_with_brute_force(depth):
    kinds = set()
    for seed, length in enumerate([3, 7, 10, 14, 18, 24, 30, *[38, 39, 40, 41] * 12]):
        moves = game(seed, length)
        position = position_after(moves)
        waiting = 1 - len(moves) % 2
        assert threats(position) == [c for c in range(1, 8) if makes_four(moves, c, waiting)]
        for column, verdict in judge(position, depth, Progress()).items():
            value, line = brute_force(moves, column, depth), verdict.line
            assert (verdict.value, line[0]) == (value, column)
            end = evaluate(reduce(play, line, position))
            assert value == (end if len(line) % 2 else -end)
            if abs(value) > 900:
                assert verdict.kind == ("wins" if value > 0 else "loses")
                assert verdict.moves == len(line[value < 0 :: 2])
            else:
                assert verdict.kind == ("draws" if len(moves) + depth >= 42 else "open")
            kinds.add(verdict.kind)
    assert len(kinds) == (3 if depth == 1 else 4)


def test_every_position_has_words_and_the_choice_of_its_search():
    for seed in range(80):
        moves = game(seed, seed % 41)
        recording = verdicts_of(format_moves(moves), 1 + seed % 4)
        options, best = recording.demo.options, recording.demo.best
        assert best == search(game_to_search(options), options.depth, options).best
        said = [recording.caption(recording.at(n)).text for n in range(recording.last + 1)]
        assert f"column {best}" in said[0] and "None" not in "".join(said)
        if "blocks" in said[0]:
            assert makes_four(moves, best, 1 - len(moves) % 2)
        if both := re.search(r"cannot block both (\d) and (\d)", said[0]):
            assert all(makes_four([*moves, best], int(c), len(moves) % 2) for c in both.groups())


@pytest.mark.parametrize(
    ("moves", "depth", "reason"),
    [
        ("121212", 2, "Red plays column 1 and makes four in a row."),
        ("12121", 2, "Yellow blocks column 1, where Red would make four in a row."),
        (
            "4433",
            3,
            "5 and sets a double threat: Yellow cannot block both 2 and 6",
        ),
        ("44335", 2, "but cannot stop four in a row in both 2 and 6."),
        ("", 1, "its estimate, 3, is best, with more centre discs than after column 1."),
    ],
)
def test_a_choice_gives_its_reason(moves, depth, reason):
    assert reason in verdicts_of(moves, depth).demo.introduction()


def test_the_trap_shows_only_at_depth_four():
    recording = verdicts_of("443", 4)
    losing = [
        [column for column, verdict in sight.verdicts.items() if verdict.kind == "loses"]
        for sight in recording.demo.sights
    ]
    assert losing == [[], [], [], [1, 3, 4, 6, 7]]
    assert recording.caption(recording.at(3)).text == (
        "Column 4 loses: Red makes three with both ends open. Only 2 and 5 are safe."
    )
    assert recording.demo.lesson_of_depths(4) == (
        "The trap is 4 moves deep, so depths 1, 2 and 3 cannot see it."
    )
