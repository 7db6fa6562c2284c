"""Each key is held against an answer worked out here, from only what the student is given."""

import ast
import contextlib
import io
import re
from itertools import islice
from math import inf

import networkx
import numpy
import pytest

from recursion_core.lessons.demos import record_scene
from recursion_core.lessons.lesson import Lesson, Slide
from recursion_core.programs.examples import example_files
from recursion_core.progress import Progress
from recursion_core.tasks.offers import offers_of, variants
from recursion_core.tracing import Scene

CYCLIC = "app: ui core\nui: theme core\ncore: db log\ndb: auth\nauth: core\n"


def offers(demo, mistake=None, **options):
    return offers_of(Lesson("", (Slide((Scene(demo, options, mistake),)),)), Progress())


def tasks(demo, mistake=None, **options):
    """The task on this input, and three variants."""
    (offer,) = offers(demo, mistake, **options)
    found = [offer.task, *islice(variants(offer, 1, Progress()), 3)]
    assert len(set(map(repr, found))) == 4
    return found


def answers(task):
    return [blank.answer for blank in task.blanks]


def number(text):
    return float(text.replace("−", "-").lstrip("≤≥"))


def numbers(text):
    return [int(each) for each in re.findall(r"\d+", text)]


@pytest.mark.parametrize(
    ("items", "figures"), [("5 2 4 7 1 3 2 6", ["17", "15"]), ("38 27 43 3 9 82 10", ["14", "13"])]
)
def test_merge_tree(items, figures):
    found = tasks("mergesort", items=items)
    assert answers(found[0]) == figures
    for task in found:
        rows = task.figures[0].rows
        top, comparisons = rows[0][0][1], 0
        for row in rows[: len(rows) // 2 + 1]:
            assert all(run == top[start : start + len(run)] for start, run in row)
        for start, run in (run for row in rows[len(rows) // 2 + 1 :] for run in row):
            part = top[start : start + len(run)]
            assert list(run) == sorted(part, key=numbers)
            left, right = part[: (len(run) + 1) // 2], part[(len(run) + 1) // 2 :]
            # Every item is compared until the first half to run out does.
            comparisons += 1 + min(max(map(run.index, half)) for half in (left, right))
        assert answers(task) == [str(comparisons), str(2 * len(top) - 1)]
        assert abs(comparisons - int(figures[0])) <= 2


def queens_on(rows):
    return [column.index("Q") for column in zip(*rows, strict=True) if "Q" in column]


@pytest.mark.parametrize("options", [{"size": 4}, {"size": 8}, {"size": 5, "find": "all"}])
def test_queens(options):
    for task in tasks("queens", **options):
        start, table, end = task.figures
        rows, size, changes, least = queens_on(start.rows), len(start.rows), [], 0
        while len(changes) < 8:
            col = len(rows)
            safe = [
                row
                for row in range(least, size if col < size else 0)
                if all(abs(row - r) not in (0, col - c) for c, r in enumerate(rows))
            ]
            if safe:
                changes.append(("place", str((safe[0], col))))
                rows, least = [*rows, safe[0]], 0
            else:
                changes.append(("remove", str((rows[-1], col - 1))))
                least = rows.pop() + 1
        assert (table.answer, queens_on(end.answer), queens_on(end.rows)) == (changes, rows, [])


def worth(branch, maximises):
    values = [worth(child, not maximises) for child in branch.children]
    return (max if maximises else min)(values) if values else number(branch.text)


def searched(branch, maximises, alpha, beta, read):
    assert not branch.skipped
    if not branch.children:
        read.append(branch.text)
        return number(branch.text)
    values = []
    for child in branch.children:
        if alpha >= beta:
            assert child.skipped
            assert not child.answer
            continue
        values.append(searched(child, not maximises, alpha, beta, read))
        alpha, beta = (max(alpha, *values), beta) if maximises else (alpha, min(beta, *values))
    value, truth = (max if maximises else min)(values), worth(branch, maximises)
    assert number(branch.answer) == value
    assert {"≤": truth <= value, "≥": truth >= value}.get(branch.answer[0], truth == value)
    return value


@pytest.mark.parametrize("root", ["max", "min"])
def test_alpha_beta_with_its_conventions(root):
    conventions = {"root": root, "players": ["MAX", "MIN"], "triangles": True}
    for task in tasks(
        "game-tree", tree="[[[3,5],[6,9]],[[1,2],[0,-1]],[[7,4],[8,2]]]", **conventions
    ):
        tree, read = task.figures[0].root, []
        value = searched(tree, root == "max", -inf, inf, read)
        best = next(child for child in tree.children if worth(child, root != "max") == value)
        assert answers(task) == [best.name, ", ".join(read)]
        assert tree.shape == {"max": "up", "min": "down"}[root]
        assert task.statement.startswith(f"{root.upper()} moves at the root")
        assert "Cross out" in task.statement


def test_negamax_without_pruning_has_nothing_to_cross_out():
    def value(branch):
        if not branch.children:
            return number(branch.text)
        assert number(branch.answer) == -max(map(value, branch.children))
        return number(branch.answer)

    for task in tasks("game-tree", search="minimax", notation="negamax"):
        value(task.figures[0].root)
        assert "cross" not in task.statement.lower()


def test_tictactoe():
    def value(branch, first):
        rows = branch.board.rows
        cells = "".join(rows)
        lines = [*rows, cells[::3], cells[1::3], cells[2::3], cells[::4], cells[2:7:2]]
        won = [line[0] for line in lines if line in ("XXX", "OOO")]
        assert len(branch.children) == (0 if won else cells.count("."))
        found = (1 + cells.count(".")) * (1 if won[0] == first else -1) if won else 0
        if branch.children:
            choose = max if "OX"[cells.count(".") % 2] == first else min
            found = choose([value(child, first) for child in branch.children])
        assert number(branch.answer) == found
        return found

    for task in tasks("tictactoe-search"):
        value(task.figures[0].root, task.statement[0])


def test_connect4_only_the_ends_of_an_open_pair_are_safe():
    for task in tasks("connect4-search", moves="443", depth=4):
        board, table = task.figures
        left = board.rows[-1].index("XX")
        safe = [n for n, (verdict, _) in enumerate(table.answer) if verdict != "loses"]
        assert {left - 1, left + 2} <= set(safe)
        assert len(safe) == 2


def digraph(table):
    lists = {node: [] if to == "–" else to.split(", ") for node, to in table.given[1:]}
    return networkx.DiGraph(lists)


@pytest.mark.parametrize("options", [{"text": CYCLIC}, {"text": CYCLIC, "only": ["ui"]}, {}])
def test_finishing_order_and_cycles(options):
    for task in tasks("dependencies", **options):
        network, table = task.figures
        graph, only = digraph(table), re.search(r"Start from (\w+) only", task.statement)
        assert set(graph.edges) == set(network.graph.edges())
        order = list(networkx.dfs_postorder_nodes(graph, only and only[1]))
        assert answers(task)[0] == ", ".join(order)
        assert network.answer == {node: str(n) for n, node in enumerate(order, 1)}
        if options:
            assert network.ringed == set(*networkx.simple_cycles(graph))
        for cycle in re.findall(r"\w+(?: → \w+)+", answers(task)[1]):
            assert networkx.is_path(graph, cycle.split(" → "))


def test_rebuild():
    for task in tasks("rebuild", changed=["headers"]):
        graph = networkx.DiGraph(task.figures[0].graph.needs)
        order = answers(task)[0].split(", ")
        changed = re.search(r"a change to (\w+)", task.statement)[1]
        assert set(order) == task.figures[0].ringed == networkx.ancestors(graph, changed)
        assert all(order.index(a) > order.index(b) for a, b in graph.subgraph(order).edges)


def test_exploration():
    for task in tasks("exploration"):
        start = re.search(r"from (\w+):", task.statement)[1]
        order = networkx.dfs_preorder_nodes(digraph(task.figures[1]), start)
        assert answers(task) == [", ".join(order)]


@pytest.mark.parametrize("key", ["23", "20"])
def test_binary_search(key):
    found = tasks("binary-search", key=key)
    for task in found:
        items, wanted = task.figures[0].given[1][1:], str(numbers(task.statement)[0])
        assert answers(task) == [str(items.index(wanted) if wanted in items else None)]
        assert len(task.figures[1].answer) == len(found[0].figures[1].answer)
        for lo, hi, mid, item in (row for row in task.figures[1].answer if row[2] != "–"):
            assert (int(mid), item) == ((int(lo) + int(hi)) // 2, items[int(mid)])
    assert key != "23" or [row[3] for row in found[0].figures[1].answer] == ["19", "37", "29", "23"]


@pytest.mark.parametrize("given", ["91", "97"])
def test_prime(given):
    for task in tasks("prime", number=given):
        n = numbers(task.statement)[0]
        assert answers(task) == [str(all(n % d for d in range(2, n)))]
        assert task.figures[0].answer[1] == ["3", "9", str(n % 3)]


@pytest.mark.parametrize(("order", "place"), [("pre-order", 0), ("in-order", 1), ("post-order", 2)])
def test_traversal(order, place):
    def walk(branch):
        if branch is None:
            return [], 1
        (left, a), (right, b) = map(walk, branch.children or (None, None))
        parts = [left, right]
        parts.insert(place, [branch.text])
        return [label for part in parts for label in part], 1 + max(a, b)

    for task in tasks("tree-traversal", order=order):
        labels, depth = walk(task.figures[0].root)
        assert answers(task) == [", ".join(labels), str(depth)]


def test_folder():
    def lines(branch, depth):
        yield [branch.text, str(depth)]
        for child in branch.children:
            yield from lines(child, depth + 1)

    for task in tasks("folder-traversal"):
        assert task.figures[1].answer == list(lines(task.figures[0].root, 0))


def test_a_ko_is_stopped_when_the_board_comes_back():
    for task in tasks("go-repetition"):
        boards = [board.answer or board.rows for board in task.figures]
        assert answers(task) == [str(next(n for n in range(2, 5) if boards[n] == boards[n - 2]))]


def test_karatsuba():
    for task in tasks("karatsuba"):
        x, y = numbers(task.blanks[0].label)
        a, b, c, d = x // 100, x % 100, y // 100, y % 100
        parts = [a, b, c, d, a * c, b * d, (a + b) * (c + d), a * d + b * c]
        assert [int(value) for (value,) in task.figures[0].answer] == parts
        assert answers(task) == [str(x * y)]


def test_strassen():
    for task in tasks("strassen", x="1 2; 3 4", y="5 6; 7 8"):
        a, b, c, d, e, f, g, h = entries = numbers(task.statement)
        x, y = numpy.reshape(entries, (2, 2, 2))
        products, quarters = ([number(v) for (v,) in table.answer] for table in task.figures)
        assert quarters == list((x @ y).flat)
        assert products[:4] == [a * (f - h), (a + b) * h, (c + d) * e, d * (g - e)]


def really_run(task):
    """What the printed code gives and prints, and the names of the calls that it makes."""
    tree, calls = ast.parse("\n".join(task.figures[0].lines)), []
    for function in (node for node in tree.body if isinstance(node, ast.FunctionDef)):
        function.body.insert(0, ast.parse(f"note({function.name!r})").body[0])
    names = {"note": calls.append}
    with contextlib.redirect_stdout(io.StringIO()) as out:
        exec(ast.unparse(tree), names)
        result = eval(re.match(r"We call (.*?\))\. ", task.statement)[1], names)
    return result, out.getvalue(), calls


@pytest.mark.parametrize(
    "example", ["fibonacci", "euclid", "even_and_odd", "print_before_and_after", "permutations"]
)
def test_programs(example):
    def count(branch):
        return 1 + sum(map(count, branch.children))

    found = offers("your-code", example=example)
    assert found[-1].kind == "calls"
    for offer in found:
        for task in (offer.task, next(variants(offer, 1, Progress()))):
            result, printed, calls = really_run(task)
            if offer.kind == "prints":
                assert answers(task) == [printed.rstrip("\n")]
            else:
                assert answers(task) == [repr(result)] * (result is not None) + [str(len(calls))]
                assert count(task.figures[1].root) == len(calls)


@pytest.mark.parametrize("example", [name for name in example_files() if name.startswith("bug")])
def test_each_faulty_example_is_a_bug_to_find(example):
    (offer,) = offers("your-code", example=example)
    (line,) = offer.task.figures[0].answer
    assert offer.kind == "bug"
    assert f"ine {line + 1}" in answers(offer.task)[1]


@pytest.mark.parametrize(
    "scene",
    [
        Scene("mergesort"),
        Scene("queens"),
        Scene("binary-search", {"key": "47"}),
        Scene("prime", {"number": "49"}),
        Scene("tree-traversal"),
        Scene("karatsuba", {"x": "123", "y": "456"}),
        Scene("strassen", {"x": "1 2; 3 4", "y": "5 6; 7 8"}),
        Scene("dependencies", {"text": CYCLIC}),
        Scene("game-tree", {"notation": "negamax"}),
    ],
    ids=lambda scene: scene.demo,
)
def test_the_keys_repair_gives_the_right_code_back(scene):
    correct, repaired = record_scene(scene), 0
    for mistake in correct.demo.mistakes:
        for offer in offers(scene.demo, mistake.name, **scene.options):
            if offer.kind != "bug":
                continue
            lines = list(offer.task.figures[0].lines)
            assert not any("#" in line for line in lines)
            how, line, text = re.match(r"(\w+)\D+(\d+).*?: (.*)", answers(offer.task)[1]).groups()
            lines[int(line) - (how == "Line") : int(line)] = [text]
            assert " ".join(lines).split() == correct.listing.text.split()
            repaired += 1
    assert repaired
