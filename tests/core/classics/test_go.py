"""The rules of Go against networkx's components, and repetition by exhaustive play."""

from itertools import product

import networkx as nx
import pytest

from recordings import ending
from recursion_core.classics.algorithms.repetition import ko, superko
from recursion_core.classics.go import Position
from recursion_core.classics.go_repetition import GoRepetitionDemo
from recursion_core.errors import InputError
from recursion_core.lessons.demos import record_scene
from recursion_core.tracing import Scene, Tone

TRIPLE_KO = GoRepetitionDemo.examples["Triple ko: the ko rule misses it"]


def run(mistake=None, **options):
    return record_scene(Scene("go-repetition", options, mistake))


def reachable(size):
    """Every position that play can reach, with the moves between them."""
    graph, waiting = nx.DiGraph(), [Position("." * size * size)]
    while waiting:
        position = waiting.pop()
        for point in range(size * size):
            try:
                after = position.play(point)
            except InputError:
                continue
            if after not in graph:
                waiting.append(after)
            graph.add_edge(position, after, point=point)
    return graph


def played(stones, point, mine, grid):
    """The stones after a move, or None, worked out another way."""

    def dead(colour):
        groups = nx.connected_components(grid.subgraph(p for p in grid if board[p] == colour))
        return [p for g in groups if all(board[n] != "." for m in g for n in grid[m]) for p in g]

    board = [*stones[:point], mine, *stones[point + 1 :]]
    for captured in dead("O" if mine == "X" else "X"):
        board[captured] = "."
    return None if stones[point] != "." or dead(mine) else "".join(board)


@pytest.mark.parametrize(("size", "every"), [(2, 1), (3, 40)])
def test_capture_and_suicide_agree_with_connected_components(size, every):
    grid, graph = nx.convert_node_labels_to_integers(nx.grid_2d_graph(size, size)), reachable(size)
    for position in list(graph)[::every]:
        moves = {p: played(position.stones, p, position.to_move, grid) for p in grid}
        found = {move["point"]: after.stones for after, move in graph[position].items()}
        assert found == {point: stones for point, stones in moves.items() if stones}


def test_every_short_game_is_stopped_exactly_where_a_position_comes_back():
    start, lengths = Position("X.O."), set()
    for game in product(range(4), repeat=7):
        history = [start]
        try:
            for move in game:
                history.append(history[-1].play(move))
        except InputError:
            continue
        back = [n for n in range(8) if history[n] in history[:n]]
        at_once = [n for n in back if history[n] == history[n - 2]]
        assert superko(start, game, 0, set()) == min(back, default=None)
        assert ko(start, game, 0, None) == min(at_once, default=None)
        lengths |= {n - history.index(history[n]) for n in back}
    assert max(lengths) > 2


def test_the_ko_rule_stops_the_recapture_but_not_a_later_one():
    assert run().trace.result == 4
    assert run(moves="B5 D3 C3 E1 A1 B3").trace.result is None


def test_a_triple_ko_escapes_the_ko_rule_only():
    missed = run(**TRIPLE_KO)
    assert missed.trace.result is None
    assert "misses a cycle of 6 moves" in ending(missed).text
    assert run(**TRIPLE_KO, rule="superko").trace.result == 6
    assert run(**TRIPLE_KO, rule="threefold").trace.result == 12


def test_a_pass_is_no_repetition():
    assert run(moves="pass e5 PASS", rule="superko").trace.result is None


@pytest.mark.parametrize(
    ("rule", "mistake"),
    [("ko", "wrong-position"), ("superko", "fresh-set"), ("threefold", "not-counted")],
)
def test_each_mistake_lets_a_repetition_through(rule, mistake):
    game = run(mistake, moves="B5 D3 C3 B3 C3 B3", rule=rule)
    assert ending(game).text.startswith("Wrong")
    assert ending(game).tone is Tone.CONFLICT
