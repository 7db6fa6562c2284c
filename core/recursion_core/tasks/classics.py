"""Trace a search, a test for primes or a traversal; replay a game of Go."""

from math import isqrt
from string import ascii_uppercase

from recursion_core.classics.binary_search import BinarySearchDemo
from recursion_core.classics.binary_tree import Node
from recursion_core.classics.folder_traversal import FolderTraversalDemo
from recursion_core.classics.folders import Entry
from recursion_core.classics.go import EMPTY, NAMES, Position
from recursion_core.classics.go_repetition import GoRepetitionDemo, Rule
from recursion_core.classics.prime import PrimeDemo
from recursion_core.classics.tree_traversal import Order, TreeTraversalDemo
from recursion_core.tasks.task import (
    Blank,
    Board,
    Branch,
    Chance,
    Kind,
    Table,
    Task,
    Tree,
    code_of,
    working,
)
from recursion_core.tracing import Ending, Recording, Scene
from recursion_core.words import true_minus

_ITEMS = range(3, 21)
_DIVISORS = range(2, 13)
_NODES, _MOST_LEVELS = range(3, 16), 6
_GO_MOVES = range(2, 13)
_WALKS = {
    Order.PRE: "a node, then its left subtree, then its right subtree",
    Order.IN: "a node’s left subtree, then the node, then its right subtree",
    Order.POST: "a node’s left subtree, then its right subtree, then the node",
}
_GO_RULES = {
    Rule.KO: "brings back the position from before the opponent’s last move",
    Rule.SUPERKO: "brings back any earlier position",
    Rule.THREEFOLD: "brings about a position for the third time",
}


def _binary_search(recording: Recording[BinarySearchDemo], _: Chance | None) -> Task | None:
    demo, trace = recording.demo, recording.trace
    count = len(demo.keys)
    if count not in _ITEMS:
        return None
    rows = []
    for call in trace.calls():
        probe = trace[call.first + 1]
        found = (probe["mid"], demo.labels[probe["mid"]]) if probe.kind == "probe" else ("–", "–")
        rows.append((call.arguments["lo"], true_minus(str(call.arguments["hi"])), *found))
    items = Table([("Index", *map(str, range(count))), ("a", *demo.labels)])
    return Task(
        title="Trace the binary search",
        statement=(
            f"Search for {demo.wanted}, starting with lo = 0 and hi = {count - 1}. If lo > hi it "
            "is not there, and the result is None. Otherwise look at mid = (lo + hi) // 2: return "
            "mid if the item is there, or else search the side that could hold it, without mid. "
            "Fill in a row for each call. You may not need every row."
        ),
        figures=(items, working(("lo", "hi", "mid", "a[mid]"), rows, count.bit_length() + 1)),
        code=code_of(recording),
        blanks=(Blank("Result:", str(trace.result)),),
        form=(len(rows), trace.result is None),
        goal=f"find the index of x = {demo.wanted}, if any, from lo = 0 and hi = {count - 1}",
        input=(items,),
    )


def _other_search(recording: Recording[BinarySearchDemo], chance: Chance) -> Scene:
    count = len(recording.demo.keys)
    *items, absent = chance.shuffled(range(1, 100))[: count + 1]
    key = absent if recording.trace.result is None else chance.pick(items)
    return recording.scene.but(items=" ".join(map(str, sorted(items))), key=str(key))


def _prime(recording: Recording[PrimeDemo], _: Chance | None) -> Task | None:
    trace = recording.trace
    if len(trace.call_first) not in _DIVISORS or trace.ending is not Ending.RESULT:
        return None
    calls = [call.arguments for call in trace.calls()]
    n = calls[0]["n"]
    rows = [(d, d * d, n % d if d * d <= n else "–") for d in (call["d"] for call in calls)]
    return Task(
        title="Trace the test for a prime",
        statement=(
            f"Is {n} prime? Each call tries one divisor d, from 2 upwards. If d × d > {n} the "
            f"result is True. Otherwise, if d divides {n} it is False. Otherwise the next call "
            "decides. Fill in a row for each call. You may not need every row."
        ),
        figures=(working(("d", "d × d", f"{n} % d"), rows, min(isqrt(n), len(rows) + 3)),),
        code=code_of(recording),
        blanks=(Blank("Result:", str(trace.result)),),
        effort=len(rows),
        goal=f"say whether n = {n} is prime",
    )


def _other_number(recording: Recording[PrimeDemo], chance: Chance) -> Scene:
    last = len(recording.trace.call_first) + 1  # The divisor that decided.
    if recording.trace.result:
        number = chance.between((last - 1) ** 2, (last + 1) ** 2)
    else:
        number = last * chance.between(last, last + 40)
    return recording.scene.but(number=str(number))


def _traversal(recording: Recording[TreeTraversalDemo], _: Chance | None) -> Task | None:
    demo, order = recording.demo, recording.demo.options.order
    if len(demo.nodes) not in _NODES or recording.deepest > _MOST_LEVELS + 1:
        return None

    def branch(node: Node) -> Branch:
        sides = (node.left, node.right) if node.left or node.right else ()
        children = tuple(branch(side) if side else None for side in sides)
        return Branch(node.label, children=children, shape="circle")

    tree = Tree(branch(demo.root))
    return Task(
        title=f"Walk the tree in {order}",
        statement=(
            f"{order.capitalize()} lists {_WALKS[order]}. Every subtree has a call of its own, "
            "even an empty one, whose call returns at once."
        ),
        figures=(tree,),
        code=code_of(recording),
        blanks=(
            Blank("The nodes, in order:", ", ".join(recording.trace.result)),
            Blank("The most calls on the stack at one time:", str(recording.deepest)),
        ),
        effort=recording.deepest,
        goal=f"list this tree’s nodes in {order}",
        input=(tree,),
    )


def _other_tree(recording: Recording[TreeTraversalDemo], chance: Chance) -> Scene:
    def typed(labels: list[str]) -> str:
        if len(labels) < 2:
            return "".join(labels) or "_"
        split = chance.between(1, len(labels))
        return f"{labels[0]}({typed(labels[1:split])}, {typed(labels[split:])})"

    letters = chance.shuffled(ascii_uppercase)[: len(recording.demo.nodes)]
    return recording.scene.but(tree=typed(letters))


def _outline(recording: Recording[FolderTraversalDemo], _: Chance | None) -> Task | None:
    demo = recording.demo
    if len(demo.entries) not in _NODES or demo.levels > _MOST_LEVELS:
        return None

    def branch(entry: Entry) -> Branch:
        return Branch(entry.name, children=tuple(map(branch, entry.children)))

    tree = Tree(branch(demo.root))
    rows = [(entry.name, entry.depth) for entry, _ in demo.printed]
    return Task(
        title="List the folder",
        statement=(
            "An outline lists an entry, and then outlines each of its children from left to right, "
            "one level deeper. The top folder has depth 0. Fill in a row for each line."
        ),
        figures=(tree, working(("Entry that is listed", "Depth"), rows, len(rows))),
        code=code_of(recording),
        goal="list this folder with each entry indented by its depth, starting from depth = 0",
        input=(tree,),
    )


def _other_folder(recording: Recording[FolderTraversalDemo], chance: Chance) -> Scene:
    return recording.scene.but(paths=chance.shuffled(recording.demo.options.paths))


def _go_board(position: Position, title: str, given: Position | None = None) -> Board:
    rows = tuple(position.text.split("/"))
    return (
        Board("go", tuple(given.text.split("/")), title, rows)
        if given
        else Board("go", rows, title)
    )


def _move_names(demo: GoRepetitionDemo, moves: list[int | None]) -> list[str]:
    return ["pass" if move is None else demo.history[0].name_of(move) for move in moves]


def _repetition(recording: Recording[GoRepetitionDemo], _: Chance | None) -> Task | None:
    demo, stopped = recording.demo, recording.trace.result
    if len(demo.moves) not in _GO_MOVES:
        return None
    start, names = demo.history[0], _move_names(demo, list(demo.moves))
    points = zip(*(position.stones for position in demo.history), strict=True)
    lasting = Position("".join(held[0] if len(set(held)) == 1 else EMPTY for held in points))
    after = (
        _go_board(position, f"{n}. {NAMES[before.to_move]}: {name}", lasting)
        for n, (name, before, position) in enumerate(
            zip(names, demo.history, demo.history[1:], strict=False), 1
        )
    )
    forbidden = f"a move that {_GO_RULES[demo.options.rule]}, with the same player to move"
    return Task(
        title=f"Find the repetition in Go: {demo.title.lower()}",
        statement=(
            "A group of stones with no empty point beside it is captured, and leaves the board. "
            f"This rule stops {forbidden}. Complete the board after each move, as if all were "
            "allowed. The stones that stay throughout are drawn for you."
        ),
        figures=(_go_board(start, "At the start"), *after),
        blanks=(Blank("The first move that is stopped, if any:", str(stopped or "none")),),
        goal=f"stop {forbidden}. {NAMES[start.to_move]} starts, and the game is {' '.join(names)}",
        input=(_go_board(start, "At the start"),),
    )


def _turned_game(recording: Recording[GoRepetitionDemo], chance: Chance) -> Scene:
    demo = recording.demo
    start, size = demo.history[0], demo.history[0].size
    rows, cols = (chance.pick([range(size), range(size)[::-1]]) for _ in range(2))
    down, across = chance.pick([(size, 1), (1, size)])
    came_from = [row * down + col * across for row in rows for col in cols]
    board = Position("".join(start.stones[point] for point in came_from))
    moves = [None if move is None else came_from.index(move) for move in demo.moves]
    return recording.scene.but(board=board.text, moves=" ".join(_move_names(demo, moves)))


KINDS = (
    Kind("binary-search", ("binary-search",), _binary_search, _other_search),
    Kind("prime", ("prime",), _prime, _other_number),
    Kind("traversal", ("tree-traversal",), _traversal, _other_tree),
    Kind("folder", ("folder-traversal",), _outline, _other_folder),
    Kind("go", ("go-repetition",), _repetition, _turned_game),
)
