import pytest

from recursion_core.errors import Cancelled
from recursion_core.games.connect4 import position as rules
from recursion_core.games.connect4.perfect import analysis
from recursion_core.games.connect4.perfect.solver import Solver
from recursion_core.progress import Progress

DRAWN_GAME = "547125662261271266215743771576315353334444"
SOLVER = Solver()


def after(text):
    return rules.position_after(rules.parse_moves(text))


def columns_in_words(text):
    position = after(text)
    scores = analysis.column_scores(position, Progress())
    return [None if score is None else analysis.in_words(position, score) for score in scores]


def review(text):
    return analysis.review(rules.parse_moves(text), Progress())


def test_the_empty_board_has_its_known_scores():
    assert analysis.column_scores(rules.EMPTY, Progress()) == (-2, -1, 0, 1, 0, -1, -2)
    assert columns_in_words("")[:4] == ["loses in 20", "loses in 21", "draw", "wins in 21"]


def test_words_count_the_winners_own_moves():
    assert columns_in_words("121212")[:3] == ["wins in 1", "loses in 16", "loses in 1"]
    assert columns_in_words("4433")[1] == "wins in 2"
    assert columns_in_words("44335") == ["loses in 1"] * 7


def test_a_full_column_has_no_score():
    assert [words is None for words in columns_in_words("444444")] == [c == 4 for c in range(1, 8)]


@pytest.mark.parametrize(("game", "words"), [("1212121", "lost"), (DRAWN_GAME, "draw")])
def test_a_finished_game_has_a_score_and_no_moves(game, words):
    position = after(game)
    assert analysis.in_words(position, SOLVER.score(position, Progress())) == words
    assert columns_in_words(game) == [None] * 7
    assert analysis.best_line(position, Progress()) == ()


@pytest.mark.parametrize("game", ["", "3", "1", "4453", "4433", "44335", "121212", DRAWN_GAME[:30]])
def test_the_best_line_plays_best_moves_and_ends_as_promised(game):
    position = after(game)
    score = SOLVER.score(position, Progress())
    winners_moves = analysis.winners_moves(position, score)
    line = analysis.best_line(position, Progress())
    for column in line:
        scores = analysis.column_scores(position, Progress())
        legal = rules.legal_columns(position, rules.CENTRE_FIRST)
        assert column == max(legal, key=lambda each: scores[each - 1])
        position = rules.play(position, column)
    assert rules.is_over(position)
    assert rules.has_won(position) == (score != 0)
    if score:
        assert len(line) == 2 * winners_moves - (score > 0)


def test_a_review_finds_the_move_that_lost():
    result = review("1212121")
    assert result.scores[:2] == (1, -2)
    assert result.scores[-2:] == (18, 18)
    assert result.mistakes[0] == analysis.Blunder(1, rules.FIRST, 1, better=4, before=1, after=-2)
    lost = result.losing_move
    assert (lost.number, lost.player, lost.column, lost.better) == (6, rules.SECOND, 2, 1)
    assert lost.before >= 0 > lost.after == -18


def test_a_review_scores_every_move_for_the_first_player():
    result = review(DRAWN_GAME)
    assert len(result.scores) == 43
    for played, score in enumerate(result.scores):
        assert score == (-1) ** played * SOLVER.score(after(DRAWN_GAME[:played]), Progress())
    assert result.mistakes
    assert all(mistake.before > mistake.after for mistake in result.mistakes)
    assert result.losing_move is None


def test_no_move_is_blamed_when_the_first_player_never_slips():
    result = analysis.review(analysis.best_line(rules.EMPTY, Progress()), Progress())
    assert result.scores == (1,) * 42
    assert result.losing_move is None


def test_a_review_can_be_cancelled():
    progress = Progress()
    progress.cancelled.set()
    with pytest.raises(Cancelled):
        analysis.review([4, 4], progress)
