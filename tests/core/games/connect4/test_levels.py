"""The evaluation, the levels and the growth of the Connect 4 searches."""

from random import Random

import pytest

from recursion_core.errors import Cancelled, InputError
from recursion_core.games.connect4.evaluation import LEAST_WIN, evaluate, explain, moves_to_win
from recursion_core.games.connect4.growth import measure_growth
from recursion_core.games.connect4.levels import LEVELS
from recursion_core.games.connect4.position import (
    EMPTY,
    has_won,
    is_over,
    legal_columns,
    parse_moves,
    play,
    position_after,
)
from recursion_core.games.connect4.search_demo import Connect4SearchDemo
from recursion_core.games.connect4.searching import Connect4, Connect4Options, game_to_search
from recursion_core.games.search import Search, search
from recursion_core.lessons.demos import record_scene
from recursion_core.progress import Progress
from recursion_core.tracing import Scene

every_level = pytest.mark.parametrize("level", LEVELS.values(), ids=LEVELS)


def unfinished_games(count, least=0):
    """Each stage of some random games, as its moves and its position."""
    for seed in range(count):
        random, moves, position = Random(seed), [], EMPTY
        while not is_over(position):
            if len(moves) >= least:
                yield tuple(moves), position
            moves.append(random.choice(legal_columns(position)))
            position = play(position, moves[-1])


def wins_at_once(position):
    return [column for column in legal_columns(position) if has_won(play(position, column))]


def test_the_explanation_adds_up_to_the_evaluation():
    for _, position in unfinished_games(100):
        mine, theirs = explain(position)
        assert evaluate(position) == mine.points - theirs.points
        assert abs(evaluate(position)) < LEAST_WIN / 2


def test_an_evaluation_worked_out_by_hand():
    red, yellow = explain(position_after((4, 4, 3)))
    assert [count for _, count, _ in red.terms] == [0, 3, 1]
    assert (red.points, yellow.points) == (9, 3)


@pytest.mark.parametrize("depth", [2, 3, 4])
def test_the_trap_after_443_shows_only_at_depth_4(depth):
    recording = record_scene(Scene("connect4-search").but(depth=depth, search="minimax"))
    tree = recording.demo.tree
    values = {n.path[0]: tree.value(n, recording.last) for n in tree.children(tree.root)}
    safe = {column for column, value in values.items() if value.number > -LEAST_WIN}
    assert safe == ({2, 5} if depth == 4 else set(range(1, 8)))
    assert {column for column, value in values.items() if value.estimated} == safe


@every_level
def test_a_level_takes_a_win_in_one(level):
    chances = [(moves, p) for moves, p in unfinished_games(12, least=16) if wins_at_once(p)]
    assert len(chances) >= 8
    for moves, position in chances[:8]:
        reply = level.reply(moves)
        assert reply.column in wins_at_once(position)
        assert reply.verdicts[reply.column].outcome == "wins in 1"


@every_level
def test_a_level_blocks_a_win_in_one(level):
    moves = parse_moves("17171")
    assert wins_at_once(position_after((*moves, 6))) == [1]
    assert level.reply(moves).column == 1


def test_the_slower_loss_is_chosen_when_every_move_loses():
    found = 0
    for moves, position in unfinished_games(60, least=10):
        quick = [c for c in legal_columns(position) if wins_at_once(play(position, c))]
        if quick and len(quick) < len(legal_columns(position)) and not wins_at_once(position):
            outcome = search(Connect4(position), 4, Connect4Options())
            if outcome.value <= -LEAST_WIN:
                found += 1
                assert LEVELS["medium"].reply(moves).column not in quick
                assert moves_to_win(outcome.value, position) == 2
    assert found >= 3


@every_level
def test_a_reply_is_the_search_that_its_scene_replays(level):
    for moves in ((), (4, 4, 3), parse_moves("44444433")):
        reply = level.reply(moves)
        options = Connect4SearchDemo.options_of(level.scene(moves))
        outcome = search(game_to_search(options), reply.depth, options)
        assert (reply.column, reply.nodes) == (outcome.best, outcome.nodes)
        recording = record_scene(level.scene(moves))
        assert recording.demo.tree.best_line(recording.last)[1].path == (reply.column,)
        assert recording.at(recording.last).count("call") == reply.nodes
        assert reply.verdicts[reply.column].value == outcome.value
        assert (4 not in reply.verdicts) == (len(moves) == 8)
        assert reply == level.reply(moves)


def test_a_reply_can_be_cancelled():
    progress = Progress(lambda *_: progress.cancelled.set())
    with pytest.raises(Cancelled):
        LEVELS["expert"].reply((4, 4, 3), progress)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"depth": 0}, "The depth must be from 1 to 10, not 0."),
        ({"depth": 11}, "The depth must be from 1 to 10, not 11."),
        ({"moves": "1212121"}, "The game was won at move 7, so no move is left to choose."),
    ],
)
def test_a_search_that_cannot_run_says_why(options, message):
    with pytest.raises(InputError, match=message):
        record_scene(Scene("connect4-search").but(**options))


def test_growth_is_measured_and_tests_both_claims():
    growth = measure_growth(EMPTY, Progress())
    assert growth.nodes["minimax"] == [8, 57, 400, 2801, 19608, 137257]
    pruned = search(Connect4(EMPTY), 6, Connect4Options(search=Search.ALPHABETA)).nodes
    (_, saving), (_, exponential) = growth.findings()
    assert saving.startswith(f"{137257 / pruned:.1f} times fewer nodes at depth 6")
    assert exponential.startswith("It still is")
    deepest = [nodes[-1] for nodes in growth.nodes.values()]
    assert deepest == sorted(set(deepest), reverse=True)
