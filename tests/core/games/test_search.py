"""Every search against a minimax written out here, on random trees and real positions."""

import re
from functools import cache, partial
from itertools import product
from random import Random

import pytest

from recursion_core.games.connect4.search_demo import Connect4SearchDemo
from recursion_core.games.search import Notation, Search, SearchOptions, search
from recursion_core.games.search_demo import SearchDemo
from recursion_core.games.search_tree import written
from recursion_core.progress import Progress
from recursion_core.tracing import Ending, Recording, Scene, Tone
from recursion_core.tracing.recorder import record

VARIANTS = [
    {"search": kind, "notation": notation, "remember": remember}
    for kind, notation, remember in product(Search, Notation, (False, True))
]
every_variant = pytest.mark.parametrize(
    "variant", VARIANTS, ids=lambda variant: "-".join(map(str, variant.values()))
)


class Layers:
    """Position 10 * level + n. Few positions and few scores give many transpositions and ties."""

    start = 0

    def __init__(self, below, scores):
        self.below, self.scores = below, scores

    @classmethod
    def random(cls, seed):
        random = Random(seed)
        positions = [10 * level + n for level in range(7) for n in range(5)]
        below = {
            p: random.sample(
                range(p // 10 * 10 + 10, p // 10 * 10 + 15), random.choice((0, 1, 2, 3, 3, 3, 4))
            )
            for p in positions
            if p < 60
        }
        return cls(below, {p: random.randint(-6, 6) for p in positions})

    def moves(self, position):
        return self.below.get(position, [])

    def play(self, position, move):
        return move

    def score(self, position):
        return self.scores[position]

    def alice_to_move(self, position):
        return position // 10 % 2 == 0


def recorded(game, depth, variant, mistake=None):
    class Demo(SearchDemo):
        name, options_type = "layers", SearchOptions

        def set_up(self, progress):
            return game, depth

        def move_name(self, position, move):
            return f"move {move}"

    return Recording(Demo, Scene("layers", mistake=mistake).but(**variant), Progress())


def oracle(game):
    @cache
    def worth(position, depth):
        children = [game.play(position, move) for move in game.moves(position)]
        if not depth or not children:
            return game.score(position)
        choose = max if game.alice_to_move(position) else min
        return choose(worth(child, depth - 1) for child in children)

    return worth


def first_best(game, depth):
    worth = oracle(game)
    moves = game.moves(game.start)
    return max(moves, key=lambda m: worth(game.play(game.start, m), depth - 1), default=None)


def check_every_shown_value(recording):
    """Returns the relations that were seen."""
    demo, seen = recording.demo, set()
    worth = oracle(demo.game)
    for now in recording.trace:
        for node in demo.tree.current(now).lineage:
            value = demo.tree.value(node, now.index)
            assert value or node.last > now.index
            if value:
                true = worth(node.position, demo.depth - len(node.path))
                true *= -1 if demo.options.negamax and node.is_alices else 1
                holds = {
                    "": true == value.number,
                    "≤": true <= value.number,
                    "≥": true >= value.number,
                }
                assert holds[value.relation], (now.index, node, value, true)
                seen.add(value.relation)
    return seen


@every_variant
def test_a_search_finds_the_minimax_value_and_the_first_best_move(variant):
    for seed in range(300):
        game, depth = Layers.random(seed), 1 + seed % 6
        outcome = search(game, depth, SearchOptions(**variant))
        assert outcome.value == oracle(game)(0, depth), seed
        assert outcome.best == first_best(game, depth), seed


@every_variant
def test_a_recording_does_the_same_work_and_shows_only_true_values(variant):
    seen = set()
    for seed in range(16):
        game, depth = Layers.random(seed), 3 + seed % 3
        recording, outcome = (
            recorded(game, depth, variant),
            search(game, depth, SearchOptions(**variant)),
        )
        line = recording.demo.tree.best_line(recording.last)
        assert recording.trace[-1].count("call") == outcome.nodes
        assert line[-1].path[:1] == (() if outcome.best is None else (outcome.best,))
        assert line[-1].ending == "recall" or game.score(line[-1].position) == outcome.value
        seen |= check_every_shown_value(recording)
    assert {"", "≤"} <= seen


@pytest.mark.parametrize("notation", Notation)
def test_bounds_are_true_on_connect_4(notation):
    scene = Scene("connect4-search").but(moves="4453", notation=notation, remember=True)
    recording = Recording(Connect4SearchDemo, scene, Progress())
    assert recording.trace.steps("recall")
    assert check_every_shown_value(recording) == {"", "≤", "≥"}


def test_a_search_never_shows_as_exact_what_a_skipped_leaf_could_change():
    game = Layers({0: [10, 11], 10: [20], 11: [21, 22]}, {20: 5, 21: 3, 22: 4})
    recording = recorded(game, 2, {})
    tree = recording.demo.tree
    assert [str(tree.value(n, recording.last)) for n in tree.children(tree.root)] == ["5", "≤3"]


def test_a_loss_is_in_words_and_no_value_has_three_signs():
    recording = Recording(Connect4SearchDemo, Scene("connect4-search"), Progress())
    tree = recording.demo.tree
    values = [str(tree.value(n, recording.last)) for n in tree.children(tree.root)]
    assert values[:5] == ["a loss in 2", "a loss in 2 or worse", "≈−7", "≈−6", "≤−6"]


@pytest.mark.parametrize(
    ("number", "text"), [(5.0, "5"), (-2.5, "−2.5"), (-1e-5, "−0.00001"), (1e16, "1" + "0" * 16)]
)
def test_a_number_is_written_without_an_exponent(number, text):
    assert written(number) == text


@pytest.mark.parametrize("notation", Notation)
def test_a_cut_is_explained_by_a_true_bound_and_a_move_that_is_really_as_good(notation):
    scene = Scene("connect4-search").but(moves="4453", notation=notation, remember=True)
    recording = Recording(Connect4SearchDemo, scene, Progress())
    demo, tree = recording.demo, recording.demo.tree
    worth = oracle(demo.game)
    assert len(tree.cuts) > 50
    for step in tree.cuts:
        now = recording.at(step)
        node, text = tree.current(now), recording.caption(now).text.replace("−", "-")
        sign = -1 if notation is Notation.NEGAMAX and node.is_alices else 1
        text = text.replace("or worse", "≤").replace("or better", "≥")
        for words, ending, moves in re.findall(r"((win|loss) in (\d))", text):
            way = 1 if ending == "win" else -1
            discs = 4 + 2 * int(moves) - (way == sign)  # The root's player wins a disc sooner.
            text = text.replace(words, str(way * (1000 - discs)))
        relation = re.search("[≤≥]", text)[0]
        bound, elsewhere, skipped = map(int, re.findall(r"-?\d+", text))
        true = sign * worth(node.position, demo.depth - len(node.path))
        assert true <= bound <= elsewhere if relation == "≤" else true >= bound >= elsewhere
        others = [
            sign * worth(other.position, demo.depth - len(other.path))
            for above in node.lineage[-2::-2]
            for other in tree.taken(above, step)
        ]
        assert elsewhere in others
        assert skipped == sum(child.call is None for child in tree.children(node))


ABCD = (
    (19, 3, -7, 12, 0, -11, 8),
    (-6, 2, -9, 0, -14, 1, -3),
    (-8, -5, -12, -7, -20, -6, -9),
    (3, -4, 10, 20, -18, 3, 10),
)


class Abcd(Layers):
    """Its leaves are labelled for Bob, who has just moved."""

    def __init__(self):
        below = {0: [1, 2, 3, 4]} | {n: [10 * n + i for i in range(7)] for n in range(1, 5)}
        scores = {10 * n + i: -v for n, row in enumerate(ABCD, 1) for i, v in enumerate(row)}
        super().__init__(below, scores)

    def alice_to_move(self, position):
        return not 1 <= position <= 4


@pytest.mark.parametrize(("kind", "d", "nodes"), [("minimax", "−20", 33), ("alphabeta", "≤−3", 27)])
def test_negamax_values_are_for_the_player_who_has_just_moved(kind, d, nodes):
    recording = recorded(Abcd(), 2, {"search": kind, "notation": "negamax"})
    tree, end = recording.demo.tree, recording.trace[-1]
    values = [str(tree.value(node, end.index)) for node in tree.children(tree.root)]
    assert (values, end.count("call")) == (["−19", "−2", "5", d], nodes)
    assert recording.caption(end).text == "Alice picks the largest child, move 3, worth 5 to Alice."


def test_a_cut_gives_its_reason_and_is_a_milestone():
    recording = recorded(Abcd(), 2, {"notation": "negamax"})
    (cut,) = recording.demo.tree.cuts
    assert recording.caption(recording.at(cut)).text == (
        "Cut: this position is worth ≤−3 to Alice, who already has 5 elsewhere, "
        "so 6 moves are skipped."
    )
    assert cut in recording.milestones
    assert recording.counters(recording.at(cut)) == "27 nodes  ·  1 cut"


@every_variant
def test_the_answers_to_questions_are_what_happens_next(variant):
    answers = set()
    for seed in range(8):
        recording = recorded(Layers.random(seed), 4, variant)
        for step, question in recording.questions():
            revealed = recording.at(question.revealed_at)
            assert step < revealed.index
            assert question.answer in question.choices
            if question.prompt.startswith("What value comes up from "):
                assert question.answer.label == written(revealed.value)
                answers.add("value")
            else:
                cut = revealed.index in recording.demo.tree.cuts
                assert question.answer.label.startswith("Yes" if cut else "No")
                answers.add(cut)
    assert answers == ({"value", True, False} if variant["search"] == "alphabeta" else {"value"})


@pytest.mark.parametrize(("notation", "mistake"), list(product(Notation, ("sides", "window"))))
def test_a_mistake_is_called_wrong_exactly_when_it_is(notation, mistake):
    verdicts = set()
    for seed in range(40):
        game = Layers.random(seed)
        recording = recorded(game, 3, {"notation": notation, "remember": seed % 2 == 0}, mistake)
        picked = recording.demo.tree.best_line(recording.last)[-1].path[:1] or (None,)
        value = oracle(game)(0, 3) * (-1 if notation == "negamax" else 1)
        right = (recording.trace.result, *picked) == (value, first_best(game, 3))
        captions = [recording.caption(now) for now in recording.trace]
        assert captions[-1].tone is (Tone.DONE if right else Tone.CONFLICT)
        verdicts.add(right)
    assert verdicts == {True, False}


@every_variant
def test_memory_is_listed_only_when_it_is_used(variant):
    listing = recorded(Layers.random(1), 2, variant).listing.text
    assert ("memory" in listing) == variant["remember"]
    assert ("α" in listing) == (variant["search"] == "alphabeta")


def test_a_search_stopped_by_the_step_limit_at_any_step_can_still_be_read(monkeypatch):
    scene = Scene("connect4-search").but(moves="44", depth=3)
    for limit in range(60, 100):
        monkeypatch.setattr(
            "recursion_core.tracing.recording.record", partial(record, step_limit=limit)
        )
        recording = Recording(Connect4SearchDemo, scene, Progress())
        assert recording.trace.ending is Ending.STEP_LIMIT
        check_every_shown_value(recording)
        assert all(recording.caption(now).text for now in recording.trace)
        assert all(q.revealed_at < recording.last for _, q in recording.questions())
    whole = Recording(Connect4SearchDemo, scene.but(depth=1), Progress())
    assert whole.demo.result_without_animation(Progress()) == (
        f"{whole.caption(whole.trace[-1]).text} In all: 8 nodes."
    )
