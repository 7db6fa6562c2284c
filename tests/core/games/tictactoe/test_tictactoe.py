"""Tic-tac-toe against exhaustive play on plain strings."""

from functools import cache, reduce
from itertools import product

import pytest

from recursion_core.errors import InputError
from recursion_core.games.search import Notation, Search, SearchOptions, search
from recursion_core.games.tictactoe import board
from recursion_core.games.tictactoe.game import TicTacToe, best_play, forecast
from recursion_core.games.tictactoe.game_demo import GameDemo, game_from
from recursion_core.games.tictactoe.search_demo import search_of
from recursion_core.lessons.demos import record_scene
from recursion_core.progress import Progress
from recursion_core.tracing import Scene

START = "." * 9


@cache
def is_won(marks):
    lines = [marks[:3], marks[3:6], marks[6:], marks[::3], marks[1::3], marks[2::3]]
    return bool({"XXX", "OOO"} & {*lines, marks[::4], marks[2:7:2]})


@cache
def followers(marks):
    mark = "O" if marks.count("X") > marks.count("O") else "X"
    free = [] if is_won(marks) else [n for n in range(9) if marks[n] == "."]
    return {n + 1: marks[:n] + mark + marks[n + 1 :] for n in free}


@cache
def rank(marks):
    """For the player to move: the result, then a win's haste or a loss's delay."""
    if is_won(marks):
        return -1, -marks.count(".")
    replies = (rank(after) for after in followers(marks).values())
    return max(((-result, -spare) for result, spare in replies), default=(0, 0))


@cache
def reachable(marks=START):
    return frozenset({marks}).union(*map(reachable, followers(marks).values()))


def test_the_reference_counts():
    @cache
    def games(position):
        return sum(games(board.play(position, m)) for m in board.legal_moves(position)) or 1

    found = search(TicTacToe(board.EMPTY), 9, SearchOptions(search=Search.MINIMAX))
    assert (found.nodes, found.value) == (549_946, 0)
    assert games(board.EMPTY) == 255_168
    assert len(reachable()) == 5_478


def test_exactly_the_boards_that_a_game_can_reach_are_accepted():
    for marks in map("".join, product("XO.", repeat=9)):
        if marks in reachable():
            assert board.write_board(board.read_board(marks)).replace("/", "") == marks
        else:
            with pytest.raises(InputError):
                board.read_board(marks)


def test_everywhere_the_move_is_the_first_of_the_quickest_wins_or_slowest_losses():
    for marks in reachable():
        found, moves = best_play(board.read_board(marks)), followers(marks)
        assert found.best == min(moves, key=lambda move: rank(moves[move]), default=None), marks
        assert (found.value > 0) - (found.value < 0) == rank(marks)[0]


@pytest.mark.parametrize("computer", [0, 1])
def test_the_computer_never_loses_whatever_is_played_against_it(computer):
    def winners(marks, moves):
        if not followers(marks):
            return {(len(moves) - 1) % 2 if is_won(marks) else None}
        choices = followers(marks)
        if len(moves) % 2 == computer:
            choices = [GameDemo.choose(moves, "computer", Progress())]
        return set().union(*(winners(followers(marks)[m], f"{moves}{m}") for m in choices))

    assert winners(START, "") == {computer, None}


def test_any_legal_position_can_be_played_on_from():
    for marks in reachable():
        moves = game_from(board.read_board(marks)).moves
        assert reduce(lambda at, move: followers(at)[int(move)], moves, START) == marks


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("XOO/X../...", "X wins in 1 move"),
        ("XO./.../...", "X wins in 3 moves"),
        ("XO./XO./X..", "X has won"),
        ("XX./XO./..O", "X wins in 1 move"),
        ("X../.O./...", "a draw"),
    ],
)
def test_a_value_is_put_in_words(text, expected):
    position = board.read_board(text)
    assert forecast(position, best_play(position).value) == expected


@pytest.mark.parametrize("text", ["xoo x-- ___", "X00|X..|…", "X O O\nX . .\n. . .", "XOOX....."])
def test_boards_are_read_as_people_type_them(text):
    assert board.write_board(board.read_board(text)) == "XOO/X../..."


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "this has 0 rows"),
        ("XO./...", "this has 2 rows"),
        ("XO./..../...", "Row 2 has 4 squares"),
        ("XO./.../.Z.", "Row 3, column 2 holds “Z”"),
        ("XX./.../...", "X has 2 marks and O has 0"),
        ("XXX/OOO/...", "Both X and O"),
        ("XXX/OO./O..", "X has three in a row, so O cannot have moved"),
        ("OOO/XX./XX.", "O has three in a row, so X cannot have moved"),
    ],
)
def test_an_impossible_board_gets_its_reason(text, complaint):
    with pytest.raises(InputError, match=complaint):
        board.read_board(text)


@pytest.mark.parametrize("notation", Notation)
@pytest.mark.parametrize("kind", Search)
def test_the_recorded_search_marks_the_quickest_win(kind, notation):
    recording = record_scene(
        search_of(board.read_board("XOO/X../...")).but(search=kind, notation=notation)
    )
    assert recording.demo.tree.best_line(recording.last)[-1].path == (7,)
    ending = recording.caption(recording.at(recording.last)).text
    assert ending.endswith("the bottom left, worth 5 to X: X wins in 1 move.")


@pytest.mark.parametrize("text", ["XXX/OO./...", "XOX/XOO/OXX"])
def test_a_finished_game_is_a_tree_of_one_leaf(text):
    recording = record_scene(Scene("tictactoe-search", {"board": text}))
    captions = [recording.caption(now).text for now in recording.trace]
    assert "single leaf" in captions[0]
    assert "no move to choose" in captions[-1]
