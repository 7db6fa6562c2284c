"""Hand-made trees against plain searches of plain lists."""

from itertools import permutations, product
from math import inf
from random import Random

import pytest

from recursion_core.errors import InputError
from recursion_core.games.search import Notation, Search
from recursion_core.games.search_tree import Value
from recursion_core.games.trees import editing
from recursion_core.games.trees.examples import examples
from recursion_core.games.trees.generating import OUTCOMES, generate
from recursion_core.games.trees.practice import Exercise, Sheet, read_value
from recursion_core.games.trees.text import read_tree, write_tree
from recursion_core.lessons.demos import record_scene
from recursion_core.progress import Progress
from recursion_core.tracing import Scene

ABCD = examples()["Negamax pruning: a, b, c, d"]


def recorded(tree, **options):
    return record_scene(Scene("game-tree").but(tree=str(tree), **options))


def random_lists(random, depth, most=3):
    def child():
        is_leaf = depth == 1 or random.random() < 0.25
        return random.randint(-5, 5) if is_leaf else random_lists(random, depth - 1, most)

    return [child() for _ in range(random.randint(1, most))]


def minimax(tree, alices=True):
    if not isinstance(tree, list):
        return tree
    return (max if alices else min)(minimax(child, not alices) for child in tree)


def negamax(tree):
    return -max(map(negamax, tree)) if isinstance(tree, list) else tree


def leaves_seen(tree, alpha=-inf, beta=inf, alices=True):
    if not isinstance(tree, list):
        return 1
    seen = 0
    for child in tree:
        seen += leaves_seen(child, alpha, beta, not alices)
        value = minimax(child, not alices)
        alpha, beta = (max(alpha, value), beta) if alices else (alpha, min(beta, value))
        if alpha >= beta:
            break
    return seen


def every_order(tree):
    if not isinstance(tree, list):
        return [tree]
    return [list(o) for kids in product(*map(every_order, tree)) for o in permutations(kids)]


def as_lists(tree):
    return [as_lists(child) for child in tree.children] or tree.label


# Typing


@pytest.mark.parametrize("text", ["[[3,-5],2.5]", " ((3 −5); +2.50,) ", "{[3.0, –5] 2.5}"])
def test_lists_are_read_as_people_type_them(text):
    assert write_tree(read_tree(text)) == "[[3, -5], 2.5]"


def test_names_and_estimates_survive_writing():
    text = "[b: ~-4 [10, 0.000001], a: [x: 0]]"
    assert write_tree(read_tree(text)) == text
    assert [child.name for child in read_tree("[[1], a: [2], [3]]").children] == ["b", "a", "c"]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "starts with a bracket"),
        ("3, 5", "starts with a bracket"),
        ("[[3, 5], [2", r"“\[” at character 10 is never closed"),
        ("[3, 5]]", "“]” at character 7 has no bracket to close"),
        ("[3], [5]", "complete before the “,” at character 4"),
        ("[3, 5)", "at character 6 does not match"),
        ("[3, []]", "list at character 5 is empty"),
        ("[3,, 5]", "missing at character 4"),
        ("[3, nan]", "“nan” at character 5 is not a number"),
        ("[1234567]", "more than 6 digits"),
        ("[a: 1, a: 2]", "“a” at character 8 is used twice"),
        ("[<b>: 1]", "must be a letter"),
        ("[~3, 4]", "estimate at character 2 must be followed"),
        ("[" * 5000, "at character 13 passes the limit of 12 levels"),
        (str([1] * 21), "limit of 20 children"),
        (str([[[1] * 20] * 20] * 20), "limit of 5,000 nodes"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_text_is_told_its_place(text, complaint):
    with pytest.raises(InputError, match=complaint):
        read_tree(text)


def test_any_text_is_a_tree_or_gets_a_sentence():
    random, trees = Random(1), 0
    for _ in range(20_000):
        text = "[" + "".join(random.choices("[[]]],,1120-.~:a ", k=random.randint(0, 8))) + "]"
        try:
            tree = read_tree(text)
        except InputError:
            continue
        trees += 1
        assert read_tree(write_tree(tree)) == tree
    assert trees > 100


# Editing and generating


def test_edits():
    tree = read_tree("[[3, 5], [2]]")
    assert as_lists(editing.with_label(tree, (1, 2), -1)) == [[3, -1], [2]]
    assert as_lists(editing.with_child(tree, (2, 1), 7)) == [[3, 5], [[7]]]
    assert as_lists(editing.without(tree, (1, 1))) == [[5], [2]]
    assert as_lists(editing.without(tree, (2, 1))) == [[3, 5], 2]
    assert write_tree(editing.moved(tree, (2,), 1)) == "[b: [2], a: [3, 5]]"


def test_an_edit_cannot_make_a_tree_that_could_not_be_typed():
    for edit in (
        lambda: editing.without(read_tree("[1]"), (1,)),
        lambda: editing.with_label(read_tree("[1]"), (1,), None),
        lambda: editing.with_child(read_tree(str([1] * 20)), (), 0),
        lambda: editing.with_child(generate(12, 1, 0), (1,) * 12, 0),
    ):
        with pytest.raises(InputError):
            edit()


def test_a_seed_gives_one_tree_of_the_shape_asked_for():
    tree = generate(3, 4, seed=7)
    assert (tree.height, tree.leaves()) == (3, 64)
    assert tree == generate(3, 4, seed=7) != generate(3, 4, seed=8)
    assert set(as_lists(generate(1, 20, 1, OUTCOMES))) == {9, 0, 4}
    with pytest.raises(InputError, match="19,608 nodes"):
        generate(5, 7, 0)


# Searching


@pytest.mark.parametrize("search", Search)
def test_both_notations_agree_with_plain_searches(search):
    random = Random(2)
    for _ in range(60):
        tree = random_lists(random, 4)
        first = recorded(tree, search=search)
        assert first.trace.result == minimax(tree)
        assert recorded(tree, search=search, notation="negamax").trace.result == negamax(tree)
        turned = record_scene(first.demo.scene(first.demo.in_notation(Notation.NEGAMAX)))
        assert turned.trace.result == -minimax(tree)
        if search is Search.ALPHABETA:
            assert len(first.trace.steps("leaf")) == leaves_seen(tree)
            assert len(turned.trace.steps("leaf")) == leaves_seen(tree)


def test_a_depth_limit_uses_the_estimate_given_or_else_the_mean():
    recording = recorded("[~1 [9, 9], [2, 5]]", depth=1)
    assert recording.demo.tree.value(recording.demo.tree.root, recording.last) == Value(
        3.5, estimated=True
    )
    assert "mean of the leaves" in recording.demo.note


def test_no_order_beats_the_best_case_or_the_worst():
    random, tried = Random(3), 0
    while tried < 80:
        tree = random_lists(random, *random.choice([(3, 3), (4, 2), (5, 2)]))
        if not 5 <= read_tree(str(tree)).leaves() <= 10:
            continue
        tried += 1
        orders = every_order(tree)
        counts = [*map(leaves_seen, orders)]
        for order, wanted in (("best", min(counts)), ("worst", max(counts))):
            recording = recorded(tree, order=order)
            assert as_lists(recording.demo.shown) in orders
            assert len(recording.trace.steps("leaf")) == wanted, (tree, order)


def test_the_best_case_of_a_full_tree_is_knuth_and_moores():
    recording = recorded(write_tree(generate(4, 5, seed=1)), order="best")
    assert len(recording.trace.steps("leaf")) == 5**2 + 5**2 - 1


@pytest.mark.parametrize(
    ("title", "leaves", "skipped"),
    [("a, b, c, d", 28, 6), ("two levels deeper", 28 * 49, 294)],
)
def test_the_pruning_example(title, leaves, skipped):
    recording = record_scene(examples()[f"Negamax pruning: {title}"])
    demo, tree = recording.demo, recording.demo.tree
    nodes = tree.children(tree.root)
    values = {demo.node_name(node): str(tree.value(node, recording.last)) for node in nodes}
    assert values == {"a": "−19", "b": "−2", "c": "5", "d": "≤−3"}
    below_d = tree.children(nodes[3])
    assert [demo.true_value(node).number for node in below_d] == [3, -4, 10, 20, -18, 3, 10]
    assert demo.true_value(nodes[3]) == Value(-20)
    assert demo.leaves == leaves
    assert sum(demo.shown.at(node.path).leaves() for node in below_d if not node.call) == skipped
    if skipped == 6:
        assert not any("−20" in recording.caption(now).text for now in recording.trace)
    else:
        assert recording.caption(recording.at(nodes[3].last - 1)).text.endswith(": 294 leaves.")


@pytest.mark.parametrize("search", Search)
def test_winning_nodes_are_explained_by_some_and_every(search):
    recording = recorded([[9, 0], [[0, 9], 9]], search=search)
    captions = [recording.caption(now).text for now in recording.trace if now.kind == "return"]
    assert captions == [
        "Bob moves at a, and not every child wins for Alice. It returns 0: Bob wins.",
        "Alice moves at c, and some child wins for Alice. It returns 9: Alice wins.",
        "Bob moves at b, and every child wins for Alice. It returns 9: Alice wins.",
        "Alice moves at the root, and some child wins for Alice. It returns 9: Alice wins.",
    ]


# Practice


def work_by_hand(tree, path=(), alpha=-inf, beta=inf, *, sheet):
    """Alpha-beta on paper. Returns the least and most that a node can be worth to Alice."""
    if not isinstance(tree, list):
        return tree, tree
    alices, known = len(path) % 2 == 0, []
    choose = max if alices else min
    for move, child in enumerate(tree, start=1):
        if alpha >= beta:
            sheet["cuts"][*path, move] = beta if alices else alpha
            known.append((-inf, inf))
            break
        known.append(work_by_hand(child, (*path, move), alpha, beta, sheet=sheet))
        best = choose(sheet["best"].get((*path, n + 1), tree[n]) for n in range(move))
        alpha, beta = (max(alpha, best), beta) if alices else (alpha, min(beta, best))
    least, most = map(choose, zip(*known, strict=True))
    sheet["best"][path] = best
    sheet["signs"][path] = "" if least == most else ">=" if least == best else "<="
    return least, most


@pytest.mark.parametrize("notation", Notation)
def test_a_tree_worked_by_hand_passes_and_a_missed_cut_is_told_its_reason(notation):
    random, cuts = Random(6), 0
    for _ in range(150):
        tree, hand = random_lists(random, 4), {"best": {}, "signs": {}, "cuts": {}}
        work_by_hand(tree, sheet=hand)
        demo = recorded(tree).demo
        exercise = exercise_of(record_scene(demo.scene(demo.in_notation(notation))))
        values = {}
        for path, best in hand["best"].items():
            sign = hand["signs"][path]
            if notation is Notation.NEGAMAX and len(path) % 2 == 0:
                best, sign = -best, sign.translate(str.maketrans("<>", "><"))
            values[path] = read_value(f"{sign}{best}")
        sheet = Sheet(values, frozenset(hand["cuts"]))
        assert exercise.verdict(sheet).text.startswith("✓ Every value"), tree
        for path, elsewhere in hand["cuts"].items():
            is_bobs = len(path) % 2  # The cut is for whoever moves above its parent.
            number = -elsewhere if is_bobs and notation is Notation.NEGAMAX else elsewhere
            holder = "Bob" if is_bobs else "Alice"
            reason = f"it is {values[path[:-1]]}, and {holder} already has {Value(number)} "
            assert reason in exercise.verdict(sheet.toggled(path)).text
            cuts += 1
    assert cuts > 100


@pytest.mark.parametrize(
    ("texts", "value"),
    [
        (["-5", " −5.0 ", "=-5", "≈−5", "~-5"], Value(-5)),
        (["<=5", "=< 5", "≤5", "≤≈5", "<5"], Value(5, "≤")),
        ([">=-5", "=>-5", "≥ −5", "~>=-5"], Value(-5, "≥")),
    ],
)
def test_a_value_is_read_as_students_write_it(texts, value):
    assert {read_value(text) for text in texts} == {value}


def test_a_bound_that_comes_from_below_is_explained_so():
    exercise = exercise_of(recorded([5, [[[4, 1], 3]]]))
    sheet = Sheet({(2, 1): Value(4)}, frozenset({(2, 1, 1, 2)}))
    assert "Write ≤4 at b, not 4: after a cut further down" in exercise.verdict(sheet).text


def exercise_of(recording):
    return Exercise(recording.demo, Progress())


def model_answer(recording):
    tree, sheet = recording.demo.tree, Sheet()
    for path, node in exercise_of(recording).nodes.items():
        if node.ending == "return":
            sheet = sheet.with_value(path, tree.value(node, recording.last))
        elif not node.call and node.parent.call and not sheet.cut_over(path):
            sheet = sheet.toggled(path)
    return sheet


@pytest.mark.parametrize("notation", Notation)
def test_the_model_answer_passes_and_any_one_change_to_it_is_caught_there(notation):
    random = Random(4)
    for _ in range(40):
        recording = recorded(random_lists(random, 4), notation=notation)
        exercise, answer = exercise_of(recording), model_answer(recording)
        assert exercise.verdict(answer).text.startswith("✓ Every value")
        changes = [(p, answer.with_value(p, Value(v.number + 1))) for p, v in answer.values.items()]
        changes += [(path, answer.toggled(path)) for path in answer.cuts]
        changes += [(p, answer.toggled(p)) for p, node in exercise.nodes.items() if p and node.call]
        for path, sheet in changes:
            assert next(mark.path for mark in exercise.marks(sheet) if mark.mistake) == path


@pytest.mark.parametrize("notation", Notation)
def test_the_model_answer_is_the_same_whatever_the_pruned_leaves_hold(notation):
    random, changed = Random(5), 0
    for _ in range(40):
        recording = recorded(random_lists(random, 4), notation=notation)
        tree = recording.demo.shown
        for path, node in exercise_of(recording).nodes.items():
            if not node.call and not tree.at(path).children:
                tree = editing.with_label(tree, path, random.choice([-99, 99]))
                changed += 1
        assert model_answer(recorded(write_tree(tree), notation=notation)) == model_answer(
            recording
        )
    assert changed > 50


@pytest.mark.parametrize(
    ("values", "cuts", "expected"),
    [
        ({}, [], "Nothing to check yet: 5 nodes still blank."),
        ({1: "-19"}, [], "✓ Right so far: 4 nodes still blank."),
        ({1: "19", 2: "7"}, [], "✗ The value of a is −19, not 19: its largest child is 19, and"),
        ({3: "<=5"}, [], "✗ Write 5 at c, not ≤5: no skipped leaf"),
        ({4: "-20"}, [], "✗ A cut is missing at d: after leaf 1 it is ≤−3, and Alice"),
        ({4: "-20"}, [(4, 2)], "✗ −20 at d uses a pruned leaf: the search learns only ≤−3."),
        ({4: "-3"}, [(4, 2)], "✗ Write ≤−3 at d, not −3"),
        ({4: "≥ −3"}, [(4, 2)], "✗ Write ≤−3 at d, not ≥−3"),
        ({}, [(4, 3)], "✗ A cut is missing at d"),
        ({}, [(4, 1)], "✗ No cut before leaf 1 of d: a node that is reached always"),
        ({}, [(1, 4)], "✗ No cut before leaf 4 of a: α = 19 and β = ∞"),
        ({}, [(2, 3)], "✗ No cut before leaf 3 of b: α = 2 is still below β = 19"),
    ],
)
def test_the_first_mistake_is_explained(values, cuts, expected):
    sheet = Sheet({(move,): read_value(text) for move, text in values.items()}, frozenset(cuts))
    assert exercise_of(record_scene(ABCD)).verdict(sheet).text.startswith(expected)
