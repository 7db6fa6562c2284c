from random import Random

import pytest

from recursion_core.errors import InputError
from recursion_core.games.connect4.game_demo import GameDemo, examples
from recursion_core.games.connect4.opponents import PERFECT, TITLES, decide
from recursion_core.games.connect4.perfect.analysis import best_line
from recursion_core.games.connect4.position import has_won, play, position_after
from recursion_core.lessons.demos import record_scene
from recursion_core.progress import Progress
from recursion_core.tracing import Scene


def record(**options):
    return record_scene(Scene("connect4-game").but(**options))


def random_game(seed):
    random, moves = Random(seed), ""
    while columns := GameDemo.legal(GameDemo.positions_of(moves)[-1]):
        moves += str(random.choice(columns))
    return moves


@pytest.mark.parametrize("moves", ["", "4", "4453", "1212121"])
def test_a_step_is_a_move(moves):
    recording = record(moves=moves)
    assert recording.last == len(moves)
    assert list(recording.milestones) == list(range(len(moves) + 1))
    assert recording.trace.result == position_after(map(int, moves))


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"moves": "4448"}, "Move 4 is “8”"),
        ({"moves": "4444444"}, "Move 7 is in column 4, which is full"),
        ({"moves": "12121212"}, "was won at move 7"),
        ({"moves": "4 4"}, "nothing between"),
        ({"players": ["human", "wizard"]}, "no level called “wizard”"),
        ({"moves": "4", "made_by": ["easy", "easy"]}, "longer than the 1 move"),
    ],
)
def test_a_bad_scene_is_refused_in_a_sentence(options, complaint):
    with pytest.raises(InputError, match=complaint):
        record(**options)


def test_reasons_are_given_only_for_a_move_that_the_level_would_make():
    assert record(moves="4", made_by=["medium"]).demo.decisions[1].depth == 4
    assert not record(moves="1", made_by=["medium"]).demo.decisions


@pytest.mark.parametrize("level", TITLES)
def test_every_level_takes_a_win_in_one(level):
    for seed in range(8):
        moves = random_game(seed)[:-1]
        decision = decide(moves, level, Progress())
        assert has_won(play(GameDemo.positions_of(moves)[-1], decision.column))
        assert decision.score.outcome == "wins in 1"


def test_what_a_level_calls_a_win_or_a_loss_the_solver_does_too():
    claims = 0
    for seed in range(20):
        moves = random_game(seed)[:-3]
        searched, solved = (decide(moves, level, Progress()) for level in ("medium", PERFECT))
        assert solved.column == best_line(GameDemo.positions_of(moves)[-1], Progress())[0]
        for said, exact in zip(searched.scores, solved.scores, strict=True):
            if said and said.outcome:
                assert exact.outcome.split()[: len(said.outcome.split())] == said.outcome.split()
                claims += 1
    assert claims > 20


@pytest.mark.parametrize(("words", "escapes"), [("falls in", False), ("escapes", True)])
def test_the_trap_examples_do_what_their_titles_say(words, escapes):
    game = next(GameDemo.options_of(s) for title, s in examples().items() if words in title)
    column = GameDemo.choose(game.moves, game.players[1], Progress())
    outcome = decide(game.moves, PERFECT, Progress()).scores[column - 1].outcome
    assert (outcome != "loses in 2") == escapes
